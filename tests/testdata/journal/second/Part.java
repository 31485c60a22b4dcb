class Part { static int of(int i) { return i - 17; } }

class Derived extends Part {}
