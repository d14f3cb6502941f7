"""A reply reads the same however it was saved, and a cut never passes for a whole reply."""

import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sdp.messages import table
from sdp.model.reply import MAX_REPLY_BYTES
from sdp.reply.clean.plain_text import reply_text
from sdp.reply.submission import read_submission
from sdp.views.records import to_document
from tests.reply import samples as s
from tests.reply.forms import FORMS, SAVES, STAGES
from tests.reply.samples import CLEAN, ID, accepted, codes, handoff_ids, is_echo, meaning, read, reply

NOTE = f"# SDP Repair\n- FOCUS-1 has no answer.\n\n````\nSDP-REPLY: {ID}\nFOCUS-1: <say it>\nSDP-END\n````\n"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_like_the_clean_reply(form):
    for asked, text in CLEAN:
        assert meaning(asked, FORMS[form](text)) == meaning(asked, text)
        assert handoff_ids(FORMS[form](text).encode()) == [ID]


@seeded
@given(
    st.sampled_from(CLEAN),
    st.tuples(*(st.none() | st.sampled_from(list(stage)) for stage in STAGES)),
    st.booleans(),
    st.sampled_from(list(SAVES)),
)
def test_any_mix_of_forms_reads_like_the_clean_reply(clean, forms, whole_chat, save):
    asked, text = clean
    saved = text
    for form in filter(None, forms):
        saved = FORMS[form](saved)
    data = SAVES[save](f"You said:\n{asked.text}\n{saved}" if whole_chat else saved)

    assert meaning(asked, data) == meaning(asked, text)
    assert ID in handoff_ids(data)
    assert not is_echo(data, asked)


@pytest.mark.parametrize("form", [None, "long fence", "think", "joined", "headings", "greeting"])
def test_cut_at_any_byte_a_reply_is_refused_or_has_lost_nothing(form):
    for asked, text in CLEAN:
        whole, data = meaning(asked, text), FORMS.get(form, str)(text).encode()
        for end in range(len(data)):
            judgement = read(asked, data[:end])
            assert judgement.problems or to_document(judgement.replies[0]) == whole, data[:end]


def test_json_cut_at_any_byte_is_refused():
    data = json.dumps(meaning(s.REBUTTING, s.REBUTTED)).encode()
    assert all(read(s.REBUTTING, data[:end]).problems for end in range(len(data)))


PIECES = [
    *(line + "\n" for _, text in CLEAN for line in text.split("\n")),
    *["```\n", "````", "<think>", "</think>", "# ", "|", "**", '"', "\\", "{", "[", "\x1b[", "\x07", "\n"],
    *[
        "SDP-MEMBER: a\n",
        "SDP-WORK: a\n",
        "{\\rtf1",
        "# SDP Repair\n",
        "Critical: it leaks memory\n",
        "İ",
        "缓存",
    ],
]


@seeded
@given(
    st.sampled_from(CLEAN),
    st.lists(
        st.binary() | st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join),
        min_size=1,
        max_size=3,
    ),
)
def test_no_input_crashes_the_reader(clean, tries):
    judgement = read(clean[0], *tries)

    assert len(judgement.replies) == 1
    for problem in judgement.problems:
        assert f"{problem.code}.{problem.detail}".rstrip(".") in table("problem", "en") or problem.code in (
            "bad_edit",
            "unchanged_work",
        )
        assert not [
            char for char in problem.message if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        ]


@pytest.mark.parametrize(
    ("encoding", "answer"),
    [("gbk", "确实存在，【重要】价格变更之后缓存仍然有效。"), ("cp1252", "Yes – the café menu is stale.")],
)
def test_legacy_encodings_keep_their_words(encoding, answer):
    data = s.REVIEWED.replace("Real, see BLOCK-1.", answer).encode(encoding)
    assert accepted(s.REVIEWING, data).answers[0].text == answer


def test_control_characters_never_come_out_of_prose():
    text = s.REVIEWED.replace("Real,", "Real,\x07\x1b]0;title\x07\x9b\u202e")
    assert meaning(s.REVIEWING, text) == meaning(s.REVIEWING, s.REVIEWED)


def test_code_in_prose_stays_as_written():
    answer = r"Use `f(**a)**b**`, __init__, a\.b, List<T>, <your answer>, &lt; and src/**/*.py or lib/**."
    one = accepted(s.REVIEWING, s.REVIEWED.replace("Real, see BLOCK-1.", answer))
    assert one.answers[0].text == answer


def test_the_handoff_its_parts_and_a_repair_note_are_echoes():
    text = s.REVIEWING.text
    middle = text.index("An example")
    parts = [
        f"# SDP Handoff: part\nPaste it.\n\n{piece}\nSay OK.\n" for piece in (text[:middle], text[middle:])
    ]
    for echo in (text, *parts, NOTE):
        assert is_echo(echo.encode(), s.REVIEWING), echo
        assert codes(s.REVIEWING, echo) == ["not_a_reply echo"]


def test_a_part_is_an_echo_wherever_it_was_cut():
    text = s.REVIEWING.text
    for cut in range(40, len(text) - 10, 7):
        for piece in (text[:cut], text[cut:]):
            part = f"# SDP Handoff: part\nPaste it.\n\n{piece}\nSay OK.\n"
            assert is_echo(part.encode(), s.REVIEWING), part


def test_a_reply_under_the_handoffs_title_is_no_echo():
    titled = "# SDP Handoff: review the work\n" + s.REVIEWED
    assert not is_echo(titled.encode(), s.REVIEWING)
    assert meaning(s.REVIEWING, titled) == meaning(s.REVIEWING, s.REVIEWED)


def test_a_whole_chat_with_a_repair_in_it_is_merged():
    first = s.REVIEWED.replace("FOCUS-1: ", "")
    chat = s.REVIEWING.text + first + NOTE + reply("FOCUS-1: Wrong.")
    for tries in ([chat], [first, chat]):
        one = accepted(s.REVIEWING, *tries)
        assert one.answers[-1].text == "Wrong."
        assert [point.id for point in one.raised] == ["BLOCK-1", "SUGGEST-1"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("", "not_a_reply empty"),
        ("I", "not_a_reply no_points"),
        ("Loading...\nDone in 3s\n", "not_a_reply no_points"),
        (b"%PDF-1.7\n\0", "not_a_reply binary"),
        ("<think>\n" + s.REVIEWED, "not_a_reply reasoning"),
        (s.REVIEWED.replace(ID, "001-review-0000"), "wrong_handoff"),
        (b"x" * (MAX_REPLY_BYTES + 1), "too_large bytes"),
        ("x\n" * 200_001, "too_large lines"),
        (reply(*(f"BLOCK-{n}: Fault {n}" for n in range(1, 502))), "too_large points"),
        ('{"answers": ' + "[" * 100_000, "too_large nesting"),
    ],
    ids=lambda value: value[:22] if isinstance(value, str) else "bytes",
)
def test_what_is_no_attempt_says_why(data, expected):
    assert codes(s.REVIEWING, data) == [expected]


def test_only_a_named_file_may_lack_its_id():
    bare = s.REVIEWED.split("\n", 1)[1]
    assert meaning(s.REVIEWING, f"```\n{bare}```") == meaning(s.REVIEWING, s.REVIEWED)
    assert codes(s.REVIEWING, bare, named=False) == ["not_a_reply no_id"]


def test_prose_for_the_free_reader_keeps_its_line_numbers():
    data = b"<think>\nhm\n</think>\n```markdown\n# Review\n1\\. Critical: x [cite: 1]\n\nMore.\n```\n"
    assert reply_text(read_submission(data).lines).split("\n")[:8] == [
        "",
        "",
        "",
        "",
        "# Review",
        "1. Critical: x",
        "",
        "More.",
    ]
