# Neo4j, a build loaded into it, and the explorer, all on loopback. See docs/neo4j.md.
name: treille

x-treille: &treille
  build:
    context: ..
    dockerfile: docker/Dockerfile
  volumes:
    - treille:/data

x-neo4j: &neo4j
  image: neo4j:5.26-community
  volumes:
    - neo4j:/data

services:
  # The image's own NEO4J_AUTH refuses a password that holds a slash.
  password:
    <<: *neo4j
    command:
      - neo4j-admin
      - dbms
      - set-initial-password
      - --
      - ${NEO4J_PASSWORD:?choose a password of 8 characters or more}

  neo4j:
    <<: *neo4j
    environment:
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 1g
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    depends_on:
      password:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 5s
      retries: 60

  build:
    <<: *treille
    command: build ${TREILLE_BUILD_OPTIONS:-}

  load:
    <<: *treille
    command: load --neo4j bolt://neo4j:7687
    environment:
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 characters or more}
    depends_on:
      build:
        condition: service_completed_successfully
      neo4j:
        condition: service_healthy

  explorer:
    <<: *treille
    # Every interface of the container; only the host's loopback is published.
    command: serve --host 0.0.0.0 --port 8765
    ports:
      - 127.0.0.1:8765:8765
    depends_on:
      build:
        condition: service_completed_successfully

volumes:
  neo4j:
  treille:
