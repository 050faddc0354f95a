"""Give every column a name of its own."""

LONGEST_NAME = 200


def column_names(headers: list[str]) -> list[str]:
    """Headers as names: an empty one becomes "column3", after its position."""
    return unique_names([header[:LONGEST_NAME] or f"column{place}" for place, header in enumerate(headers, 1)])


def unique_names(names: list[str]) -> list[str]:
    """The names, with repeats numbered as "x (2)"."""
    taken, counts, unique = set(names), dict.fromkeys(names, 0), []
    for name in names:
        counts[name] += 1
        new = name
        if counts[name] > 1:
            while (new := f"{name} ({counts[name]})") in taken:
                counts[name] += 1
            taken.add(new)
        unique.append(new)
    return unique
