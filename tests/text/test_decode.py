import random

import pytest

from sdp.text.decode import NotText, decode, split_encoding

REPLY = "SDP-REPLY: 002-review-7f3a\nRISK-1: {}\nVERDICT: pass\nSDP-END\n"
POLISH = "Pamięć podręczna jest czyszczona przed zapisem, więc użytkownik może zobaczyć starą cenę. "
SHORT = {
    "cp1251": ["Исправить кэш", "Привет мир"],
    "koi8-r": ["Кэш хранит цены десять минут"],
    "cp1250": [POLISH, POLISH * 22],
    "cp1252": ["It’s fine.", "“delete the key”", "café", "Größe"],
    "gbk": ["没有问题。", "用Redis缓存", "已修复，见“写入”一节"],
    "gb18030": ["风险很高 🔴 请修改"],
    "cp932": ["問題ありません。", "キャッシュ"],
    "cp950": ["快取會過期，請修改"],
    "euc_jp": ["これは問題ありません。"],
    "cp949": ["이 설계는 문제가 있습니다"],
}


@pytest.mark.parametrize(("encoding", "words"), [(e, w) for e, texts in SHORT.items() for w in texts])
def test_a_few_words_are_enough_to_tell_the_encoding(encoding, words):
    for text in (words, REPLY.format(words)):
        assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_dropped_and_comes_back(codec):
    data = "\ufeff缓存 🔴\n".encode(codec)
    text, encoding = decode(data)
    assert text == "缓存 🔴\n"
    mark, codec = split_encoding(encoding)
    assert mark + text.encode(codec) == data


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [REPLY, "这个设计没有问题，一切正常。\n"])
def test_utf16_needs_no_mark(codec, text):
    assert decode(text.encode(codec)) == (text, codec)


def test_every_kind_of_line_end_becomes_lf():
    assert decode(b"a\r\nb\rc\n").text == "a\nb\nc\n"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "lost \ufffd here",
        "\x1b[1mbold\x1b[0m\x08\x07\x0c",
        "BM25 ranks",
        "+AGE-",
        "<meta charset=gbk>缓存",
    ],
)
def test_odd_but_valid_utf8_is_text(text):
    assert decode(text.encode()) == (text, "utf-8")


@pytest.mark.parametrize("text", ["It’s “fine”", "缓存会过期", "通过"])
def test_utf8_cut_in_its_last_character_keeps_the_rest(text):
    assert decode(text.encode()[:-1]) == (text[:-1] + "\ufffd", "utf-8")


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n",
        b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n",
        b"\0" * 64,
        b"\x7fELF\x02\x01\x01\0\0\0",
        b"plain text\0and more!",
    ],
)
def test_binary_data_is_refused(data):
    with pytest.raises(NotText):
        decode(data)


def test_random_bytes_are_binary_even_without_a_nul():
    rng = random.Random(1)
    for _ in range(10):
        with pytest.raises(NotText):
            decode(rng.randbytes(400).replace(b"\0", b""))


def test_the_hint_settles_what_the_bytes_leave_open():
    assert decode(b"plain", "gbk").encoding == "gbk"
    assert decode("遣散".encode("cp950"), "cp950").text == "遣散"


@pytest.mark.parametrize("hint", ["gbk", "cp1252", "cp932", "utf-16-le-sig", "no-such-codec"])
@pytest.mark.parametrize("text", ["缓存会过期", "café", "It’s"])
def test_a_file_saved_anew_as_utf8_outweighs_the_hint(hint, text):
    assert decode(text.encode(), hint) == (text, "utf-8")
