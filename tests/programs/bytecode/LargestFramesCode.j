; The methods that LargestFrames.java runs.
.class bytecode/LargestFramesCode
.super java/lang/Object

; The long in 65533 is overlapped by an int, after its last use.
.method static synchronized farLocals(JLjava/lang/Object;)Ljava/lang/Object;
    .limit stack 4
    .limit locals 65535
    lload_0
    lstore 65533
    aload_2
    astore 300
    iconst_0
    istore 65532
Again:
    lload 65533
    iload 65532
    i2l
    ladd
    lstore 65533
    iinc 65532 1
    iload 65532
    bipush 10
    if_icmplt Again
    lload 65533
    l2i
    istore 65534
    aload 300
    invokevirtual java/lang/Object/toString()Ljava/lang/String;
    iload 65534
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    invokevirtual java/lang/String/concat(Ljava/lang/String;)Ljava/lang/String;
    areturn
.end method

.method static deepStack(II)I
    .limit stack 65535
    .limit locals 2
    iload_0
    iload_1
    swap
    isub
    ireturn
.end method
