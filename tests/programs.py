"""Seeded random programs that use every kind of statement."""

from random import Random


def random_program(seed):
    random = Random(seed)
    atoms = ["a", "b", "c", "d", "e", "p(1)", "p(2)", "_h", "-a", "-p(1)"]
    atoms = random.sample(atoms, random.randint(2, len(atoms)))
    scale = random.choice((3, 3, 3, 40, 100_000))

    def atom():
        return random.choice(atoms)

    def literal():
        return random.choice(("", "", "", "", "not ", "not ", "not not ")) + atom()

    def several(make, low, high, glue):
        return glue.join(make() for _ in range(random.randint(low, high)))

    def weight():
        return random.randint(-scale, scale) if random.random() < 0.4 else random.randint(1, scale)

    def aggregate():
        if random.random() < 0.4:
            bounds = random.choice(("1 {%s}", "2 {%s}", "{%s} 1", "1 {%s} 2", "3 {%s}", "2 {%s} 2"))
            return random.choice(("", "", "not ")) + bounds % several(literal, 1, 6, "; ")
        elements = several(lambda: f"{weight()},{random.randint(1, 4)} : {several(literal, 1, 2, ', ')}", 1, 6, "; ")
        function = random.choice(("#sum", "#sum", "#sum", "#sum+", "#count", "#min", "#max"))
        return f"{function} {{ {elements} }} {random.choice(('>=', '>=', '>', '<=', '=', '!='))} {weight()}"

    def body(low):
        parts = several(lambda: aggregate() if random.random() < 0.2 else literal(), low, 3, "; ")
        return f" :- {parts}." if parts else "."

    def objective():
        terms = several(lambda: f"{weight()}@{random.randint(0, 2)},{random.randint(1, 5)} : {literal()}", 0, 5, "; ")
        return f"{random.choice(('#minimize', '#maximize'))} {{ {terms} }}."

    kinds = [
        (5, lambda: f"{{ {several(atom, 1, 3, '; ')} }}{body(0)}"),
        (1, lambda: f"1 {{ {several(atom, 2, 4, '; ')} }} {random.randint(1, 2)}{body(0)}"),
        (7, lambda: atom() + body(1)),
        (1.5, lambda: body(1).lstrip()),
        (1, lambda: several(atom, 2, 3, "; ") + body(0)),
        (0.5, lambda: f"#external {atom()}. [{random.choice(('true', 'false', 'free', 'free'))}]"),
        (0.7, lambda: " ".join(f"#edge ({random.randint(1, 3)},{random.randint(1, 3)}) : {literal()}." for _ in "12")),
        (1.2, objective),
        (0.3, lambda: f":~ {literal()}. [{weight()}@1,w]"),
        (0.8, lambda: f"#show {random.choice(('t', '7', '(1,x)', chr(34) + 'é x' + chr(34), atom()))} : {literal()}."),
        (1.2, lambda: random.choice(("#show a/0.", "#show p/1.", "#show b/0. #show _h/0.", "#show -a/0.", "#show."))),
        (0.2, lambda: f"#project {atom()}."),
        (0.2, lambda: f"#heuristic {atom()}. [1,true]"),
    ]
    makers = random.choices([make for _, make in kinds], [share for share, _ in kinds], k=random.randint(0, 10))
    opening = [f"{{ {several(atom, 1, 5, '; ')} }}."] if random.random() < 0.7 else []
    return "\n".join([f"% seed {seed}", *opening, *(make() for make in makers)])


def recursive_program(seed):
    """Reachability in a small random graph, in the ways that people write it, and in some that they do not."""
    random = Random(seed)
    nodes = range(1, random.randint(2, 6) + 1)
    pairs = [(a, b) for a in nodes for b in nodes if a != b]
    edges = random.sample(pairs, min(len(pairs), random.randint(2, 8)))
    lines = [
        f"n(1..{len(nodes)}).",
        *(f"{{ e({a},{b}) }}." if random.random() < 0.85 else f"e({a},{b})." for a, b in edges),
    ]
    loops = random.choice(("r", "r", "rs"))

    def node():
        return random.choice(nodes)

    def literal():
        edge = "e({},{})".format(*random.choice(edges))
        return random.choice(("", "not ")) + random.choice((edge, f"{random.choice(loops)}({node()})"))

    for r in loops:
        lines += random.choice(
            [
                [f"{r}({node()})."],
                [f"{r}({node()})."],
                [f"{r}(B) :- e({node()},B)."],
                [f"1 {{ root({r},A) : n(A) }} 1.", f"{r}(A) :- root({r},A)."],
                [f"{r}({node()}) :- {literal()}.", f"{r}({node()}) :- {literal()}."],
            ]
        )
        lines += random.choice(
            [
                [f"{r}(B) :- {r}(A), e(A,B)."],
                [f"{r}(B) :- {r}(A), e(A,B).", f"{r}(A) :- {r}(B), e(A,B)."],
                [f"{r}(B) :- {r}(A), e(A,B).", f"{r}(A) :- {r}(B), e(A,B)."],
                [f"{r}(B) :- {r}(A), e(A,B).", f"{r}(A) :- {r}(B), not e(A,B), n(A), A = B-1."],
                [f"{{ {r}(B) }} :- {r}(A), e(A,B).", f"{r}(A) :- {r}(B), e(A,B), {literal()}."],
                [f"{r}(B) :- n(B), 1 {{ {r}(A) : e(A,B); {r}(A) : e(B,A) }}."],
                [f"{r}(B) :- n(A), n(B), |A-B| = 1, 2 {{ {r}(A); e(A,B); e(B,A); not e(A,A+2) }}."],
            ]
        )
        for _ in range(random.randint(0, 2)):
            lines += random.choice(
                [
                    [f":- n(A), not {r}(A)."],
                    [f":- n(A), not {r}(A)."],
                    [f":- not {r}({node()})."],
                    [f":- {r}({node()})."],
                    [f":- e(A,B), not {r}(A)."],
                    [f":- {literal()}, {literal()}."],
                    [f":- not 2 {{ {r}(A) }} 4."],
                    [":- n(A), 3 { e(A,B); e(B,A) }."],
                    ["#edge (A,B) : e(A,B)."],
                    [f"#edge ({node()},{node()}) : {literal()}."],
                ]
            )
    if random.random() < 0.4:
        scale = random.choice((2, 10**8))
        terms = (f"{random.randint(-scale, scale)}@{random.randint(0, 3)},{n} : {literal()}" for n in range(8))
        lines.append(f"#minimize {{ {'; '.join(terms)} }}.")
    lines.append(random.choice(("", "#show e/2. #show root/2.", "#show e/2. #show root/2.", "#show e/2. #show r/1.")))
    return "\n".join([f"% seed {seed}", *lines])


def program_in_steps(seed):
    """A program for `#include <incmode>`, in which a step reads its own atoms and those of the step before."""
    random = Random(seed)

    def body(*atoms):
        literals = [random.choice(("", "", "not ")) + random.choice(atoms) for _ in range(random.randint(1, 2))]
        return ", ".join(literals + random.choice(([], [], [f"t < {random.randint(1, 3)}"])))

    def rules(heads, atoms):
        makers = [
            lambda: f"{{ {random.choice(heads)} }}.",
            lambda: f"{random.choice(heads)} :- {body(*atoms)}.",
            lambda: f":- {body(*atoms)}, t < {random.randint(1, 3)}.",
        ]
        return [random.choice(makers)() for _ in range(random.randint(1, 4))]

    return "\n".join(
        [
            f"#include <incmode>. #const imax = 4. #const imin = {random.randint(0, 3)}. {{ p(0) }}.",
            "#program step(t).",
            *rules(["p(t)", "q(t)"], ["p(t)", "q(t)", "p(t-1)", "q(t-1)"]),
            *random.choice(([], ["seen :- q(t), t = 3."], ["{ r(t) }. :- r(t), t < 3. late :- r(t)."])),
            "#program check(t).",
            *rules(["c(t)"], ["p(t)", "q(t)", "c(t)"]),
            f":- query(t), {body('p(t)', 'q(t)', 'c(t)')}.",
            *random.choice(([], ["{ g(t) }. :- g(t), t < 2. goal :- g(t), query(t). :- query(t), not goal."])),
        ]
    )
