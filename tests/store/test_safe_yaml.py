import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from sdp.model.errors import InputError
from sdp.store import safe_yaml
from sdp.store.safe_yaml import parse_yaml, read_yaml


@pytest.fixture(params=["libyaml", "python"])
def either_parser(request, monkeypatch):
    if request.param == "python":
        monkeypatch.delattr(yaml, "CSafeLoader", raising=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_stay_as_typed_and_keep_their_lines(either_parser, encoding):
    top = parse_yaml("# team\r\nterms:\r\n  - no\r\n  - 1.10\r\n2026-01-05: 缓存\r\n".encode(encoding), "t")
    assert top.texts() == {"terms": ["no", "1.10"], "2026-01-05": "缓存"}
    assert [top.value["terms"].line, top.value["terms"].value[1].line] == [2, 4]


@pytest.mark.parametrize("text", [b"", b"# nothing\n", b"---\n"])
def test_an_empty_file_is_an_empty_mapping(either_parser, text):
    assert parse_yaml(text, "t").texts() == {}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a: 1\nb: 2\n'a': 3", 3, "given twice, first on line 1"),
        ("a: &x [1]\nb: *x", 2, "aliases"),
        ("a: &more text", 1, "anchors"),
        ("a: !!python/name:os.getcwd", 1, "tags"),
        ("a: 1\n---\nb: 2", 2, "second document"),
        ("[a]: 1", 1, "plain text"),
        ("a:\n\tb: 1", 2, "tab"),
        ("a: 1\nb:2\nc: 3", 2, "not valid YAML"),
        ("a: 'open\nb: 2\nc: 3", 1, "not valid YAML"),
        ("a: 1\nb: \x1b[31m", 2, r"U\+001B"),
        ("[" * 500_000, 1, "nest(ed|ing)"),
        ("[" * 41 + "]" * 41, 1, "nested more than 40"),
        ("a: " + "x" * 1_000_000, None, "larger than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_with_its_line(either_parser, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse_yaml(text.encode(), "team.yaml")
    assert (caught.value.source, caught.value.line) == ("team.yaml", line)


def test_too_many_values_are_refused(monkeypatch):
    monkeypatch.setattr(safe_yaml, "MAX_VALUES", 100)
    with pytest.raises(InputError, match="more than 100 values"):
        parse_yaml(b"- a\n" * 100, "t")


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "team.yaml", tmp_path):
        with pytest.raises(InputError, match="no such file"):
            read_yaml(path)
    (tmp_path / "team.yaml").write_bytes(b"a: b")
    assert read_yaml(tmp_path / "team.yaml").texts() == {"a": "b"}


BITS = [
    *"\n \t:-?[]{},\"'|>&*!%#\\a缓\x85\u2028",
    ": ",
    "- ",
    "---\n",
    "%YAML 9",
    "\\UFFFFFFFF",
    "\\ud800",
    "%ff",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=500)
@given(
    st.binary(max_size=30) | st.lists(st.sampled_from(BITS), max_size=15).map(lambda x: "".join(x).encode())
)
def test_any_bytes_give_plain_data_or_a_clear_error(data):
    try:
        result = parse_yaml(data, "t").texts()
    except InputError as error:
        result = error.cause
    assert isinstance(result, str | list | dict)
