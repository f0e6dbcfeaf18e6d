import threading

import pytest

from treille.graph.writers import write_side_by_side


def test_tables_with_no_label_in_common_are_written_at_once():
    both, reports = threading.Barrier(2, timeout=60), []

    def steps():
        both.wait()
        yield 5

    write_side_by_side({"IN_EXTENT": steps(), "HYPERNYM": steps()}, lambda *r: reports.append(r))
    assert [rows for name, rows in reports if name == "HYPERNYM"] == [5, None]
    assert [rows for name, rows in reports if name == "IN_EXTENT"] == [5, None]


def test_tables_that_share_a_label_take_turns():
    order = []
    tables = {name: iter([1, 1]) for name in ("IN_EXTENT", "HAS_INTENT")}
    write_side_by_side(tables, lambda name, _: order.append(name))
    assert order == 3 * ["IN_EXTENT"] + 3 * ["HAS_INTENT"]


def test_a_fault_stops_the_other_writer_and_leaves_no_table_whole():
    def failing():
        yield 1
        raise OSError

    reports, endless = [], iter(lambda: 1, None)
    with pytest.raises(OSError):
        write_side_by_side({"Verb": failing(), "Noun": endless}, lambda _, n: reports.append(n))
    assert None not in reports
