; Reads a protected field of a list that is not one of its own.
.class verifier/BadProtected
.super java/util/ArrayList

.method static run(Ljava/util/Vector;)I
    .limit stack 1
    .limit locals 1
    aload_0
    getfield java/util/AbstractList/modCount I
    ireturn
.end method
