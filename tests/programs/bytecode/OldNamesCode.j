; A class of before Java 5, with a name in it that is no identifier.
.class public bytecode/OldNamesCode
.super java/lang/Object

.field public static odd-one I
