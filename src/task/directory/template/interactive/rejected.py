"""A wrong solution to try: `banrye stress . rejected.py` shows what it overlooks."""

low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    if input() == "yes":
        high = middle - 1
    else:
        low = middle + 1
print("!", low, flush=True)
