; The methods that ForgottenLocks.java runs. Their loops bring them into the optimizer.
.class bytecode/ForgottenLocksCode
.super java/lang/Object

.method static afterLoop(I)V
    .limit stack 2
    .limit locals 1
Again:
    iinc 0 -1
    iload_0
    ifgt Again
    iconst_1
    newarray int
    monitorenter
    return
.end method

.method static inLoop(I)V
    .limit stack 2
    .limit locals 1
Again:
    iload_0
    iconst_5
    if_icmpgt Next
    iconst_1
    newarray int
    monitorenter
Next:
    iinc 0 -1
    iload_0
    ifgt Again
    return
.end method
