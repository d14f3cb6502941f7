"""Labels and wordings of no meaning, in several scripts, so that no list of words can know them."""

from hypothesis import strategies as st

SPACED = ["qxzjwkéñøß", "бвгджзклмя", "βγδζθλξπσω", "بتثجحخدرسش", "कखगचजटतनपम", "가나다라마바사아자차"]
UNSPACED = ["あいうえおカキクケコ", "甲乙丙丁戊己庚辛壬癸", "กขคงจฉชซญด"]


def _words(letters, least, most):
    if letters in UNSPACED:
        return st.text(letters, min_size=least * 2, max_size=most * 3 // 2)
    return st.lists(st.text(letters, min_size=3, max_size=6), min_size=least, max_size=most).map(" ".join)


def phrases(least, most):
    return st.sampled_from(SPACED + UNSPACED).flatmap(lambda letters: _words(letters, least, most))


sentences = phrases(4, 9)
names = st.sampled_from(SPACED + UNSPACED).flatmap(lambda letters: st.text(letters, min_size=3, max_size=8))
labels = st.builds(lambda name, n: name.upper() + n, names, st.sampled_from(["-2", "-B", " 2", "2", ""]))
