"""The usual causes of a syntax error: other languages' comments and operators, decimals, and gringo 3."""

import re

_DIRECTIVES = (
    "show|const|minimi[sz]e|maximi[sz]e|count|sum|min|max|external|program|include|defined|heuristic|edge|project|"
    "theory|true|false|inf|sup|infimum|supremum|script|end|disjoint"
)
_OLD = "that is gringo 3"
_CAUSES = (
    (r"#hide\b", f"{_OLD}: drop #hide, since `#show p/1.` or `#show.` now hides the rest"),
    (r"#domain\b", f"{_OLD}: drop #domain, and put its atom in the body of each rule that has its variable"),
    (r"#compute\b", f"{_OLD}: in place of #compute, write a constraint such as `:- not a.`"),
    (r"#(base|cumulative|volatile)\b", "that is iclingo: write #program parts, with #include <incmode>."),
    (r"#(abs|mod|div|pow)\b", f"{_OLD}: write |X|, X\\Y, X/Y and X**Y for #abs, #mod, #div and #pow"),
    (r"#(avg|even|odd|begin_lua)\b", f"{_OLD}, and clingo no longer has it"),
    (r"^[^\[]*(#\w+|[\w)=]|:-)\s*\[[^\]]*\][^.]*\.", f"{_OLD}: write weights as #sum {{ W,X : p(X,W) }}, in braces"),
    (rf"#(?!({_DIRECTIVES})\b)(\s|#|\w+ +[a-z]+ )", "a comment starts with %, and not with #"),
    (r"//", "a comment starts with %, and not with //"),
    (r"/\*|\*/", "a block comment stands between %* and *%"),
    (r"[0-9]\.[0-9]", "clingo has only whole numbers: scale them all, or write this one as a string"),
    (
        r":([^{};(]|\([^()]*\))*:(?!-)[^{}]*\}",
        "after one colon, conditions are joined by commas; more colons are gringo 3",
    ),
    (r"\{[^{}:]*\)\s*,", f"{_OLD}: the elements between braces are joined by semicolons"),
    (r"\\\+|\\=|=<|=>|<-\s", "that is Prolog or another language: write not, !=, <=, >= and :-"),
    (r"^[^:]*(:-[^:]*)?\)\s*\n\s*([a-z]|:-|\{)", "a line may lack its full stop, or its comma"),
)


def likely_cause(code: str) -> str | None:
    """Name what is likely to be wrong with a statement that clingo cannot parse. Its strings must be masked."""
    return next((hint for sign, hint in _CAUSES if re.search(sign, code[:2_000])), None)
