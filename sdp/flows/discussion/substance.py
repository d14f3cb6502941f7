"""Detects a source or a reason that is only a placeholder or assent, in English and Chinese."""

import re

_END = r"\s*(?:$|[.,;:!(—–。，；：！（\n]|- )"
_NOTHING = (
    r"none|nothing|nobody|no one|n/?a|nil|tbd|todo|unknown|not (?:available|applicable|known)"
    r"|common (?:knowledge|sense)|暂?无|没有|待定|未知|不详|常识"
)
_PROOF = (
    r"(?:[\w-]+ ){0,2}(?:evidence|sources?|citations?|proof|data|references?|(?:counter-?)?examples?)"
    r"(?: or [\w -]{1,30})?"
)
_OF_IT = (
    r"(?: (?:(?:for|of|on) (?:this|that|it|my|the claim)|(?:at|on|in) (?:hand|all|mind|present)"
    r"|to|that|i|yet|here|now|right now|so far|available|either|beyond|except|other"
    r"|but|is available|exists?|given|provided|found|cited|known|needed|whatsoever)\b[^.,;:\n]{0,60})?"
)
_CANNOT = r"(?:(?:can|could|do|did|have|am|are) ?not|(?:ca|could|do|did|have)n['’]t|(?:am |are )?unable)"
_ADMISSION = (
    r"(?:(?:sorry|honestly|unfortunately|admittedly|frankly|i admit|i['’]m afraid),? )?(?:"
    r"(?:(?:i|we)(?:['’]ve| \w+){1,3} |there(?: is| are|['’]s) )?"
    rf"(?:none|nothing(?: concrete| specific)?|(?:no|lack) {_PROOF})"
    rf"|(?:(?:i|we)(?:['’]m)? )?{_CANNOT}(?: \w+){{1,4}} (?:any|one|anything|{_PROOF})"
    r"|(?:(?:it|this)(?: is|['’]s) )?(?:(?:just|only|a|an|my|own|personal) )*"
    r"(?:hunch|intuition|gut feeling|opinion|guess)"
    rf"){_OF_IT}"
    r"|(?:抱歉，?|我们?|本人|目前|暂时?|尚|还|并|也|确实|手头|对此)*"
    r"(?:没有?|无法?|缺[少乏]|不能|未能?|[拿给举说找提想][供]?不[出到了])"
    r"(?:\w{0,10}(?:证据|来源|依据|出处|数据|反例|例子)(?:[可来能支证]\w{0,10})?|提供|给出|举证)?"
    r"|(?:这?[只仅]是?|纯属|凭|我的|个人的?)*(?:直觉|感觉|猜测|看法)"
)
_EMPTY = re.compile(rf"\W*(?:(?:{_NOTHING}|{_ADMISSION}){_END}|$)", re.IGNORECASE)

# Assent, praise, and the small words that carry them.
_FILLER = re.compile(
    r"\b(?:agree\w*|concur|yes|yeah|yep|ok|okay|sure|indeed|exact\w*|precisely|absolutely|complete(?:ly)?"
    r"|entirely|fully|totally|definitely|certainly|clearly|obviously|strongly|wholeheartedly|really|quite"
    r"|very|right|correct|true|accurate|valid|good|great|excellent|fine|fair|strong|solid|perfect\w*"
    r"|reasonable|convincing|sounds?|seems?|looks?|makes?|sense|well|said|put|stated|made|spot|points?"
    r"|claims?|idea|argument|analysis|view|same|support|think|believe|nothing|no|more|further|else|add"
    r"|objections?|comments?|course|couldn|could|not|i|me|my|we|you|your|it|this|that|s|t|is|are|am|has"
    r"|have|do|a|an|the|and|with|to|of|on|as|so|too|also|here|all|what|just)\b|100 ?%|\+1"
    r"|同意|赞[同成]|认[同可]|支持|完全|非常|十分|确实|的确|当然|绝对|正确|没错|道理|合理|如此|这样|观点|看法|说法"
    r"|主张|论点|补充|异议|意见|没有|什么|认为|觉得|一点|[我你您他她这那个是的得地了很太对好说也就正有无要啊呀]",
    re.IGNORECASE,
)


def says_nothing(text: str) -> bool:
    """Whether the text is empty, a placeholder, or an admission that there is nothing to name."""
    return bool(_EMPTY.match(text))


def adds_something(text: str) -> bool:
    """Whether the text has two words, or three Chinese characters, beyond assent."""
    rest = _FILLER.sub(" ", re.sub(r"(?i)claim-\d+", " ", text))
    chinese = len(re.findall(r"[一-鿿]", rest))
    return chinese + 2 * len(re.findall(r"[^\W_一-鿿]+", rest)) >= 3
