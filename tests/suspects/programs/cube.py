"""5373, with each face as one list of nine letters."""

FACES = "ULFRBD"
# For each face, the strips around it in clockwise order: a face, and three of its stickers.
RINGS = {
    "U": ["B210", "R210", "F210", "L210"],
    "L": ["U036", "F036", "D036", "B852"],
    "F": ["U678", "R036", "D210", "L852"],
    "R": ["U852", "B036", "D852", "F852"],
    "B": ["U210", "L036", "D678", "R852"],
    "D": ["F678", "R678", "B678", "L678"],
}


def turn(cube, name):
    face = FACES.index(name)
    cube[face] = [cube[face][at] for at in (6, 3, 0, 7, 4, 1, 8, 5, 2)]
    ring = [(FACES.index(strip[0]), int(at)) for strip in RINGS[name] for at in strip[1:]]
    colours = [cube[on][at] for on, at in ring]
    for place, (on, at) in enumerate(ring):
        cube[on][at] = colours[place - 3]


cube = None
for _ in range(int(input())):
    cube = [[colour] * 9 for colour in "wgrboy"]
    input()
    for name, way in input().split():
        for _ in range(1 if way == "+" else 3):
            turn(cube, name)
    for row in range(0, 9, 3):
        print("".join(cube[0][row : row + 3]))
