; The methods that UnnestedLocks.java runs.
.class bytecode/UnnestedLocksCode
.super java/lang/Object

.method static handOverHand(Ljava/lang/Object;Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 2
    aload_0
    monitorenter
    aload_1
    monitorenter
    aload_0
    monitorexit
    invokestatic bytecode/UnnestedLocks/held()V
    aload_1
    monitorexit
    return
.end method

.method static counted(Ljava/lang/Object;I)V
    .limit stack 2
    .limit locals 3
    iconst_0
    istore_2
Enter:
    aload_0
    monitorenter
    iinc 2 1
    iload_2
    iload_1
    if_icmplt Enter
    invokestatic bytecode/UnnestedLocks/held()V
Exit:
    aload_0
    monitorexit
    iinc 2 -1
    iload_2
    ifgt Exit
    return
.end method

; The lock changes slots on every trip, and its last one is cleared before the exit.
.method static renamed(Ljava/lang/Object;I)I
    .limit stack 2
    .limit locals 3
    aload_0
    dup
    astore_2
    monitorenter
Trip:
    aconst_null
    astore_0
    aload_2
    astore_0
    aconst_null
    astore_2
    aload_0
    astore_2
    iinc 1 -1
    iload_1
    ifgt Trip
    aload_0
    aconst_null
    astore_0
    monitorexit
    iload_1
    ireturn
.end method
