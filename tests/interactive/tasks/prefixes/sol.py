import sys


def starts(text):
    sys.stdout.write(f"? {text}\n")
    sys.stdout.flush()
    return int(sys.stdin.readline())


word = ""
for _ in range(int(sys.stdin.readline())):
    word += "a" if starts(word + "a") else "b" if starts(word + "b") else "c"
print("!", word)
