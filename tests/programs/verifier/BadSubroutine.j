; Reads an int from a local that its subroutine has made a float.
.class verifier/BadSubroutine
.super java/lang/Object

.method static run()I
    .limit stack 1
    .limit locals 2
    iconst_0
    istore_0
    jsr Finally
    iload_0
    ireturn
Finally:
    astore_1
    fconst_0
    fstore_0
    ret 1
.end method
