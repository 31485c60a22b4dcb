; Has a constructor that calls no other.
.class verifier/BadConstructor
.super java/lang/Object

.method <init>()V
    .limit locals 1
    return
.end method
