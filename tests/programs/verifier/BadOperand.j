; Returns an int as a reference.
.class verifier/BadOperand
.super java/lang/Object

.method <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method static run()Ljava/lang/Object;
    .limit stack 1
    bipush 42
    areturn
.end method
