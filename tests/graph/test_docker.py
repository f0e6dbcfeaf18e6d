"""The Docker files are checked as text: no test runs them."""

import re
import shlex
from pathlib import Path

import pytest
import typer
import yaml

from treille.cli import application

DOCKER = Path(__file__).parents[2] / "docker"
COMPOSE = yaml.safe_load((DOCKER / "compose.yaml").read_text(encoding="utf-8"))
SERVICES = COMPOSE["services"]
DOCKERFILE = (DOCKER / "Dockerfile").read_text(encoding="utf-8")


def test_every_port_is_published_on_loopback():
    ports = [port for service in SERVICES.values() for port in service.get("ports", ())]
    assert ports
    assert all(re.fullmatch(r"127\.0\.0\.1:\d+:\d+", port) for port in ports)
    assert not any("network_mode" in service for service in SERVICES.values())


def test_no_password_has_a_default():
    settings = [item for s in SERVICES.values() for item in s.get("environment", {}).items()]
    secrets = [value for name, value in settings if re.search("AUTH|PASSWORD", name)]
    secrets.append(SERVICES["password"]["command"][-1])
    assert len(secrets) == 2
    assert all(re.fullmatch(r"\$\{NEO4J_PASSWORD:\?[^}]+\}", value) for value in secrets)


def test_the_password_reaches_neo4j_whatever_it_holds():
    """The tests' own server gets its password, which has a slash, from the same command."""
    setter, server = SERVICES["password"], SERVICES["neo4j"]
    assert setter["command"][:-1] == ["neo4j-admin", "dbms", "set-initial-password", "--"]
    assert setter["volumes"] == server["volumes"]
    assert server["depends_on"]["password"]["condition"] == "service_completed_successfully"
    assert "NEO4J_AUTH" not in server["environment"]


def test_services_name_what_exists():
    for service in SERVICES.values():
        assert {mount.split(":")[0] for mount in service["volumes"]} <= COMPOSE["volumes"].keys()
        for name, wait in service.get("depends_on", {}).items():
            assert ("healthcheck" in SERVICES[name]) == (wait["condition"] == "service_healthy")
        if "build" in service:
            assert (DOCKER / service["build"]["context"] / service["build"]["dockerfile"]).is_file()


@pytest.mark.parametrize("name", [name for name in SERVICES if "build" in SERVICES[name]])
def test_the_command_line_accepts_each_command(name):
    verb, *arguments = shlex.split(re.sub(r"\$\{.*?\}", "", SERVICES[name]["command"]))
    command = typer.main.get_command(application((verb,))).commands[verb]
    assert command.make_context(verb, arguments).args == []


def test_the_image_is_pinned_unprivileged_and_made_of_real_files():
    images = [*re.findall(r"^FROM (\S+)", DOCKERFILE, re.M), SERVICES["neo4j"]["image"]]
    assert all(re.search(r":\d", image) for image in images)
    assert re.findall(r"^USER (\S+)", DOCKERFILE, re.M) == ["1000"]
    let_in = (DOCKER / "Dockerfile.dockerignore").read_text(encoding="utf-8").split()
    for path in " ".join(re.findall(r"^COPY ([^-].*) \S+$", DOCKERFILE, re.M)).split():
        assert (DOCKER.parent / path).exists()
        assert f"!{path}" in let_in
