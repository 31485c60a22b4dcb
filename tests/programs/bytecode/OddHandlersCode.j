; The methods that OddHandlers.java runs.
.class bytecode/OddHandlersCode
.super java/lang/Object

; The range ends with the method, and the exception discards what the stack held.
.method static beforeItsRange(I)I
    .limit stack 5
    .limit locals 2
    .catch java/lang/ArithmeticException from Start to End using Handler
    iconst_0
    istore_1
    goto Start
Handler:
    pop
    iinc 0 1
    iinc 1 1000
Start:
    iload_1
    ldc "under the division"
    bipush 60
    iload_0
    idiv
    swap
    pop
    iadd
    ireturn
End:
.end method

; A loop whose only way back is an exception.
.method static coversItself(ILjava/lang/Throwable;)I
    .limit stack 2
    .limit locals 3
    .catch all from Handler to End using Handler
    iconst_0
    istore_2
    aload_1
Handler:
    iinc 2 3
    iinc 0 -1
    iload_0
    iflt End
    athrow
End:
    pop
    iload_2
    ireturn
.end method

; Division k throws for the argument k. The first entry wins, though the second is more specific.
.method static overlapping(I)I
    .limit stack 3
    .limit locals 1
    .catch java/lang/RuntimeException from One to End using General
    .catch java/lang/ArithmeticException from Zero to Two using Specific
Zero:
    iconst_1
    iload_0
    idiv
    iinc 0 -1
One:
    iload_0
    idiv
    iinc 0 -1
Two:
    iload_0
    idiv
End:
    ireturn
General:
    bipush -10
    ireturn
Specific:
    bipush -20
    ireturn
.end method

.method static fallenInto(I)Ljava/lang/String;
    .limit stack 2
    .limit locals 1
    .catch all from Start to Handler using Handler
Start:
    iload_0
    iconst_2
    isub
    newarray int
Handler:
    invokevirtual java/lang/Object/getClass()Ljava/lang/Class;
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    areturn
.end method
