import random

import pytest

from sdp.text.decode import NotText, decode, encode

REPLY = "SDP-REPLY: 002-review-7f3a\nRISK-1: {}\nVERDICT: pass\nSDP-END\n"
SHORT = {
    "cp1252": [
        "It’s fine.",
        "don’t, won’t, it’s",
        "“delete the key”",
        "a—b",
        "wait…what",
        "café",
        "naïve résumé",
        "Größe",
        "INFORMAÇÃO",
        "€5 at 20°C",
        "“é”",
        "• one – two",
    ],
    "gbk": ["缓存", "通过", "是", "没有问题。", "用Redis缓存", "已修复，见“写入”一节", "顺序不对", "风险"],
    "cp932": ["はい", "問題ありません。", "修正済み", "キャッシュ", "日本語", "設計", "表示"],
    "cp950": ["沒有問題。", "這個順序不對", "快取會過期，請修改"],
    "gb18030": ["风险很高 🔴 请修改"],
    "euc_jp": ["これは問題ありません。"],
    "cp949": ["이 설계는 문제가 있습니다"],
}


@pytest.mark.parametrize(("encoding", "words"), [(e, w) for e, texts in SHORT.items() for w in texts])
def test_a_few_words_are_enough_to_tell_the_encoding(encoding, words):
    for text in (words, REPLY.format(words)):
        assert decode(text.encode(encoding)) == (text, encoding)


def test_a_paragraph_in_another_code_page_is_read_too():
    text = "Кэш хранит цены десять минут, и читатель может увидеть старую цену после записи.\n" * 3
    assert decode(text.encode("cp1251")).text == text


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_dropped_and_comes_back(codec):
    data = "\ufeff缓存 🔴\n".encode(codec)
    text, encoding = decode(data)
    assert text == "缓存 🔴\n"
    assert encode(text, encoding) == data


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [REPLY, "这个设计没有问题，一切正常。\n", "OK"])
def test_utf16_needs_no_mark(codec, text):
    assert decode(text.encode(codec)) == (text, codec)


def test_every_kind_of_line_end_becomes_lf():
    assert decode(b"a\r\nb\rc\n").text == "a\nb\nc\n"


@pytest.mark.parametrize("text", ["", "lost \ufffd here", "\x1b[1mbold\x1b[0m\x08\x07\x0c"])
def test_odd_but_valid_utf8_is_text(text):
    assert decode(text.encode()) == (text, "utf-8")


@pytest.mark.parametrize("text", ["It’s “fine”", "缓存会过期", "通过", "all good 🔴", "plain then —"])
def test_utf8_cut_in_its_last_character_keeps_the_rest(text):
    assert decode(text.encode()[:-1]) == (text[:-1] + "\ufffd", "utf-8")


@pytest.mark.parametrize("text", ["It’s fine", "缓存会过期", "通过", "déjà vu", "🔴 risk"])
@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xe9"])
def test_a_stray_byte_in_utf8_spoils_only_itself(text, stray):
    assert decode(text.encode() + b" x" + stray + b" end").text == text + " x\ufffd end"


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n", b"%PDF-1.4\n", b"\0" * 64, b"\x7fELF\x02\x01\x01\0\0\0", b"plain text\0and more!"],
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
    assert decode("状态".encode("gbk"), "gbk").text == "状态"
    assert decode("遣散".encode("cp950"), "cp950").text == "遣散"


@pytest.mark.parametrize("hint", ["gbk", "cp1252", "cp932", "utf-16-le-sig", "no-such-codec"])
@pytest.mark.parametrize("text", ["缓存会过期", "café", "It’s"])
def test_a_file_saved_anew_as_utf8_outweighs_the_hint(hint, text):
    assert decode(text.encode(), hint) == (text, "utf-8")


def test_mixed_words_round_trip_in_each_encoding():
    rng = random.Random(2)
    for encoding, words in SHORT.items():
        for _ in range(25):
            text = " ".join([*rng.choices([*words, "cache", "x = 1\n"], k=6), words[0]])
            for name in (encoding, "utf-8", "utf-8-sig", "utf-16-le-sig", "utf-32-be-sig"):
                found = decode(encode(text, name))
                assert found.text == text
                assert encode(*found) == encode(text, name)
