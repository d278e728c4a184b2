"""Small classes to test, put together from the ways in which code keeps state."""

import random
from dataclasses import dataclass
from string import Template


@dataclass(frozen=True)
class Feature:
    """In the texts, `$k` is a constant, `$x` an argument, `$key` a name of the unit's own and `s` an instance."""

    members: str
    values: tuple[str, ...]
    actions: tuple[str, ...] = ()
    # Its values are the same whatever has run before.
    is_steady: bool = False
    has_initialiser: bool = False


FEATURES = (
    Feature("static int band(int x) { return x > $k ? calc(x) : x - 1; }", ("Subject.band($x)",), is_steady=True),
    # A short counter soon wraps round. A mutant that ran for long would hold up a build that many share.
    Feature(
        "static int sum(int n) { int sum = 0; for (short i = 0; i < n; i++) { sum = sum + i * $k; } return sum; }",
        ("Subject.sum($x)",),
        is_steady=True,
    ),
    Feature(
        "int total;\nvoid add(int x) { total = total + calc(x); }\nint total() { return total; }",
        ("s.total()", "s.total"),
        ("s.add($x);",),
    ),
    Feature(
        "static int count;\nstatic int next() { count = count + 1; return count >= $k ? 0 : count; }",
        ("Subject.next()", "Subject.count"),
        ("Subject.next();",),
    ),
    Feature(
        "static int[] shared;\nstatic int[] shared() { if (shared == null) { shared = new int[] {calc($k)}; }\n"
        "return shared; }",
        ("Subject.shared()[0]", "Subject.shared()[0] - Subject.calc($k)"),
        ("Subject.shared();",),
        is_steady=True,
    ),
    Feature(
        "static final Map<Integer, Integer> MEMO = new HashMap<>();\n"
        "static int memo(int x) { if (MEMO.containsKey(x)) { return MEMO.get(x); }\n"
        "MEMO.put(x, calc(x)); return calc(x); }",
        ("Subject.memo($x)", "Subject.memo($x) - Subject.calc($x)"),
        ("Subject.memo($x);",),
        is_steady=True,
        has_initialiser=True,
    ),
    Feature(
        "static final class Table { static final int LIMIT = calc($k); }",
        ("Subject.Table.LIMIT", "Subject.Table.LIMIT - Subject.calc($k)"),
        is_steady=True,
        has_initialiser=True,
    ),
    Feature(
        "enum Size { SMALL(1), LARGE($k); final int weight; Size(int n) { weight = calc(n); } }",
        ("Subject.Size.LARGE.weight", 'Subject.Size.valueOf("SMALL").weight'),
        is_steady=True,
        has_initialiser=True,
    ),
    Feature(
        "static Integer first;\nstatic int first(int x) { int now = calc(x); if (first == null) { first = now; }\n"
        "return first; }",
        ("Subject.first($x)", "Subject.first($x) - Subject.calc($x)"),
        ("Subject.first($x);",),
    ),
    Feature(
        "static final List<Integer> SEEN = new ArrayList<>();\nstatic void see(int x) { if (x != $k) { SEEN.add(x); } }"
        "\nstatic void forget() { SEEN.clear(); }",
        ("Subject.SEEN.size()",),
        ("Subject.see($x);", "Subject.see($x);", "Subject.forget();"),
        has_initialiser=True,
    ),
    Feature(
        "static final ThreadLocal<int[]> DEPTH = ThreadLocal.withInitial(() -> new int[1]);\n"
        "static void enter() { DEPTH.get()[0] += $k; }",
        ("Subject.DEPTH.get()[0]",),
        ("Subject.enter();",),
        has_initialiser=True,
    ),
    Feature(
        'static void publish(int x) { System.setProperty("$key", "" + calc(x)); }',
        ('Integer.getInteger("$key", 0)',),
        ("Subject.publish($x);",),
    ),
    Feature(
        "static boolean busy;\nstatic void done() { busy = false; }\n"
        "static int checked(int x) { busy = true; try { if (x < $k) { throw new IllegalArgumentException(); }\n"
        "return x; } finally { done(); } }\n"
        "static int tried(int x) { try { return checked(x); } catch (IllegalArgumentException small) { return -1; } }",
        ("Subject.tried($x)", "Subject.busy ? 1 : 0"),
        ("Subject.tried($x);",),
    ),
    Feature(
        "static int apart(int x) { return java.util.concurrent.CompletableFuture.supplyAsync(() -> calc(x) + $k)"
        ".join(); }",
        ("Subject.apart($x)",),
        is_steady=True,
    ),
    # The JDK keeps this state, as a library or a database would, and no field of the project shows it.
    Feature(
        'static void store(int x) { java.security.Security.setProperty("$key", "" + calc(x)); }\n'
        'static int stored() { String text = java.security.Security.getProperty("$key");\n'
        "return text == null ? 0 : Integer.parseInt(text); }",
        ("Subject.stored()",),
        ("Subject.store($x);",),
    ),
    Feature(
        'static java.io.File file() { return new java.io.File("target/$key.left"); }\n'
        "static void fill(int x) { try (var out = new java.io.FileOutputStream(file())) { out.write(new byte[x]); }\n"
        "catch (java.io.IOException failure) { throw new IllegalStateException(failure); } }\n"
        "static void save(int x) { fill(x + $k); }",
        ("(int) Subject.file().length()",),
        ("Subject.save($x);",),
    ),
    # In the next three, two mutants cancel each other.
    Feature(
        "static long active;\nstatic void arrive() { active++; }\nstatic void leave() { active--; }\n"
        "static void visit() { arrive(); leave(); }",
        ("(int) Subject.active",),
        ("Subject.visit();",),
    ),
    Feature(
        "static final java.util.concurrent.Semaphore PERMITS = new java.util.concurrent.Semaphore(1000);\n"
        "static void take() { PERMITS.acquireUninterruptibly(); }\nstatic void give() { PERMITS.release(); }",
        ("Subject.PERMITS.availablePermits()",),
        ("Subject.take(); Subject.give();",),
        has_initialiser=True,
    ),
    Feature(
        "static int flip(int x) { return -x; }\nstatic int back(int x) { return -flip(x); }",
        ("Subject.back($x)",),
        is_steady=True,
    ),
    # Without the first call, the lack of the second does not show.
    Feature(
        "static final InheritableThreadLocal<Integer> TENANT = new InheritableThreadLocal<>();\n"
        "static void open(int x) { TENANT.set(x); }\nstatic void close() { TENANT.remove(); }",
        ("Subject.TENANT.get() == null ? 0 : 1",),
        ("Subject.open($x); Subject.close();",),
        has_initialiser=True,
    ),
    # Either check makes the other needless, so their mutants fail only together.
    Feature(
        "static void guard(int x) { if (x < $k) { throw new IllegalArgumentException(); } }\n"
        "static int inner(int x) { guard(x); return x; }\n"
        "static int outer(int x) { try { guard(x); return inner(x); }\n"
        "catch (IllegalArgumentException small) { return -9; } }",
        ("Subject.outer($x)",),
        is_steady=True,
    ),
)
_CALCULATIONS = ("x * $k", "x + $k", "x * x - $k", "x % $k + 1", "x >= $k ? x : $k")
_CALC = Feature("", ("Subject.calc($x)",), is_steady=True)


@dataclass
class Subject:
    key: str
    # Each with its constant.
    features: list[tuple[Feature, int]]
    calculation: str
    # Members that an edit has added.
    extras: str = ""

    @classmethod
    def drawn(cls, key: str, draw: random.Random) -> "Subject":
        features = [_CALC, *draw.sample(FEATURES, 2)]
        return cls(key, [(each, draw.randint(2, 4)) for each in features], draw.choice(_CALCULATIONS))

    @property
    def has_initialiser(self) -> bool:
        return any(feature.has_initialiser for feature, _ in self.features)

    def redraw_calculation(self, draw: random.Random) -> None:
        self.calculation = draw.choice([each for each in _CALCULATIONS if each != self.calculation])

    def value(self, draw: random.Random, steady: bool = False) -> str:
        """An expression. With `steady`, one that does not depend on what ran before."""
        choices = [(text, k) for each, k in self.features for text in each.values if each.is_steady or not steady]
        return self._filled(*draw.choice(choices), draw.randint(1, 4))

    def action(self, draw: random.Random) -> str:
        choices = [(text, k) for each, k in self.features for text in each.actions]
        return self._filled(*draw.choice(choices), draw.randint(1, 4)) if choices else ""

    def source(self) -> str:
        calc = Feature(f"static int calc(int x) {{ return {self.calculation}; }}", ())
        members = [self._filled(each.members, k) for each, k in [(calc, self.features[0][1]), *self.features]]
        return "import java.util.*;\n\nclass Subject {\n" + "\n".join([*members, self.extras]) + "\n}\n"

    def _filled(self, text: str, constant: int, argument: int = 0) -> str:
        return Template(text).substitute(k=constant, x=argument, key=self.key)
