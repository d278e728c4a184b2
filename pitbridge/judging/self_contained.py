"""Which code uses no state but the project's static fields, whose digests show what a mutant has left there.

A test that runs only such code, from the build's static state, does what it did during coverage. No other mutant
can have made it fail.
"""

import re
from functools import cache

from pitbridge.model.bitsets import bits_of
from pitbridge.model.code import ModuleCode, footprint_parts, numbered_classes

_JDK = (
    r"lang\.(Object|String\w*|Char\w+|Boolean|Byte|Short|Integer|Long|Float|Double|Number|(Strict)?Math|Enum|Record"
    r"|Iterable|Comparable|Runnable|Appendable|AutoCloseable|Void|Class|ThreadLocal|Throwable|Deprecated|SafeVarargs"
    r"|FunctionalInterface|runtime\.\w+|invoke\.(LambdaMetafactory|StringConcatFactory)|reflect\.(?!Field|Proxy)\w+)",
    r"(math|text|time|nio\.charset|util\.(function|stream|regex|concurrent\.atomic))\.[\w.]+",
    r"util\.(?!\w*Random|Timer|ServiceLoader|WeakHashMap)\w+|util\.concurrent\.(Concurrent\w+|CopyOnWrite\w+)",
    r"io\.(?!File|RandomAccessFile|Console|Piped)\w+|nio\.\w*Buffer|net\.(URI|IDN|URL(En|De)coder)",
    r"[\w.]+(Exception|Error)",
)
_VARYING_MEMBERS = r"random\w*|shuffle|parallel\w*|wait|notify\w*|forName"
_HARMLESS = re.compile(
    "|".join(
        [
            rf"java\.({'|'.join(_JDK)})(\$[\w$]+)?(#(?!({_VARYING_MEMBERS})$).*)?",
            r"java\.lang\.System#(arraycopy|lineSeparator|getProperty|out|err)",
            r"java\.util\.logging\.(Level#.*|Logger#(?!set|add|remove).*)|org\.slf4j\.Logger(Factory)?",
            r"org\.apache\.commons\.logging\.Log(Factory)?",
            r"(org\.(junit|opentest4j|testng|hamcrest|assertj\.core)|junit|com\.google\.common\.truth)\..*",
            r"kotlin\.(\w+|(jvm|collections|comparisons|enums|ranges|sequences|test|text)\..*)",
            r"org\.jetbrains\.annotations\..*",
        ]
    )
)


def self_contained_parts(code: list[ModuleCode]) -> int:
    """As bits of a footprint."""
    own = {record.name for _, record in numbered_classes(code)}

    @cache
    def is_harmless(name: str) -> bool:
        return name in own or bool(_HARMLESS.fullmatch(name))

    return bits_of(
        bit
        for bit, (_, record, method) in enumerate(footprint_parts(code))
        if all(map(is_harmless, record.marks))
        and all(
            each.calls is not None and all(map(is_harmless, each.calls))
            for each in ([method] if method else record.methods)
        )
    )
