// Which methods have routines.

package routine

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/elementary"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A declaration describes a routine.
type declaration struct {
	effect Effect
	emit   func(*coder)
	needs  func(*coder) bool // what it takes of the processor or the JDK, if anything
}

// declarations holds those of one class, by name and descriptor. Not every JDK has every method.
type declarations map[string]declaration

// reads and writes declare routines that need vectors.
func reads(emit func(*coder)) declaration  { return declaration{Reads, emit, hasVectors} }
func writes(emit func(*coder)) declaration { return declaration{WritesElements, emit, hasVectors} }

func has(e masm.Extension) func(*coder) bool { return func(c *coder) bool { return c.Has(e) } }

const object = "Ljava/lang/Object;"

// declarationsOf returns a function that lists the routines of a class, or nil. It is asked about every call that is compiled.
func declarationsOf(className string) func() declarations {
	switch className {
	case "java/lang/System":
		return func() declarations {
			return declarations{
				"arraycopy(" + object + "I" + object + "II)V": {WritesElements, arrayCopy, nil},
				"nanoTime()J":          {Reads, nanoTime, nil},
				"currentTimeMillis()J": {Reads, currentTimeMillis, nil},
			}
		}
	case "java/lang/Object":
		return func() declarations { return declarations{"clone()" + object: {Reads, clone, nil}} }
	case "java/lang/reflect/Array":
		return func() declarations {
			return declarations{"newArray(Ljava/lang/Class;I)" + object: {Reads, newArray, nil}, "getLength(" + object + ")I": {Reads, getLength, nil}}
		}
	case "java/lang/Class":
		return func() declarations {
			return declarations{"isAssignableFrom(Ljava/lang/Class;)Z": {Reads, isAssignable, nil}}
		}
	case "jdk/internal/reflect/Reflection":
		return func() declarations {
			return declarations{"getClassAccessFlags(Ljava/lang/Class;)I": {Reads, accessFlags, nil}}
		}
	case "jdk/internal/misc/Unsafe":
		return func() declarations {
			return declarations{
				"copyMemory0(" + object + "J" + object + "JJ)V": {WritesElements, copyMemory, nil},
				"setMemory0(" + object + "JJB)V":                writes(setMemory),
			}
		}
	case "java/util/DualPivotQuicksort":
		return ofQuicksort
	case "java/lang/String":
		return func() declarations {
			return declarations{
				"decodeUTF8_UTF16([BII[BIZ)I": writes(decodeUTF8),
				"encodeUTF8_UTF16([BZ)[B":     reads(encodeUTF8),
				"encode8859_1(B[BZ)[B":        reads(encodeLatin1),
			}
		}
	case "java/lang/StringLatin1":
		return ofStringLatin1
	case "java/lang/StringUTF16":
		return ofStringUTF16
	case "java/lang/StringCoding":
		return ofStringCoding
	case "sun/nio/cs/ISO_8859_1$Encoder":
		return func() declarations {
			return declarations{"implEncodeISOArray([CI[BII)I": writes(compress(inChars, 0xff))}
		}
	case "java/util/Arrays":
		return ofArrays
	case "jdk/internal/util/ArraysSupport":
		return ofArraysSupport
	case "java/lang/Math":
		return ofMath
	case "java/lang/StrictMath":
		return ofStrictMath
	case "java/math/BigInteger":
		return ofBigInteger
	case "java/util/zip/CRC32", "java/util/zip/CRC32C", "java/util/zip/Adler32":
		return func() declarations { return ofChecksum(className) }
	case "java/util/Base64$Encoder", "java/util/Base64$Decoder":
		return func() declarations {
			return declarations{"encodeBlock([BII[BIZ)V": writes(encodeBase64), "decodeBlock([BII[BIZZ)I": writes(decodeBase64)}
		}
	case aesClass, "com/sun/crypto/provider/CounterMode", "com/sun/crypto/provider/CipherBlockChaining", "com/sun/crypto/provider/GHASH":
		return ofCiphers
	case "com/sun/crypto/provider/ChaCha20Cipher", "com/sun/crypto/provider/Poly1305":
		return ofChaCha
	case "sun/security/provider/DigestBase", "sun/security/provider/MD5",
		"sun/security/provider/SHA", "sun/security/provider/SHA2", "sun/security/provider/SHA5":
		return func() declarations { return ofDigest(className) }
	}
	return nil
}

func ofStringLatin1() declarations {
	return declarations{
		"equals([B[B)Z":         reads(stringEquals),
		"compareTo([B[B)I":      reads(compareTo(latin1, latin1)),
		"compareToUTF16([B[B)I": reads(compareTo(latin1, utf16)),
		"hashCode([B)I":         reads(stringHash(latin1)),
		"indexOfChar([BIII)I":   reads(indexOfChar(latin1)),
		"indexOf([B[B)I":        reads(indexOf(latin1, latin1)),
		"indexOf([BI[BII)I":     reads(indexOfFrom(latin1, latin1)),
		"inflate([BI[CII)V":     writes(inflate(inChars)),
		"inflate([BI[BII)V":     writes(inflate(inBytes)),
		"toChars([B)[C":         {Reads, toChars, func(c *coder) bool { return hasVectors(c) && c.u.Primitive(utf16).Record.Array != 0 }},
	}
}

func ofStringUTF16() declarations {
	return declarations{
		"equals([B[B)Z":           reads(stringEquals),
		"compareTo([B[B)I":        reads(compareTo(utf16, utf16)),
		"compareToLatin1([B[B)I":  reads(compareTo(utf16, latin1)),
		"hashCode([B)I":           reads(stringHash(utf16)),
		"indexOfChar([BIII)I":     reads(indexOfChar(utf16)),
		"indexOf([B[B)I":          reads(indexOf(utf16, utf16)),
		"indexOf([BI[BII)I":       reads(indexOfFrom(utf16, utf16)),
		"indexOfLatin1([B[B)I":    reads(indexOf(utf16, latin1)),
		"indexOfLatin1([BI[BII)I": reads(indexOfFrom(utf16, latin1)),
		"compress([CI[BII)I":      writes(compress(inChars, 0xff)),
		"compress([BI[BII)I":      writes(compress(inBytes, 0xff)),
		"getChars([BII[CI)V":      {WritesElements, getChars, nil},
		"toBytes([CII)[B":         {Reads, toBytes, nil},
	}
}

func ofStringCoding() declarations {
	return declarations{
		"countPositives([BII)I":          reads(countPositives),
		"hasNegatives([BII)Z":            reads(hasNegatives),
		"implEncodeISOArray([BI[BII)I":   writes(compress(inBytes, 0xff)),
		"implEncodeAsciiArray([CI[BII)I": writes(compress(inChars, 0x7f)),
	}
}

// integral has the kinds of elements that are equal just when their bits are.
var integral = [...]masm.Kind{classfile.Boolean, classfile.Byte, classfile.Char, classfile.Short, classfile.Int, classfile.Long}

// isHashedAsItself reports whether an element's hash is its value.
func isHashedAsItself(kind masm.Kind) bool {
	return kind != classfile.Boolean && kind != classfile.Long
}

func ofArrays() declarations {
	all := declarations{
		"copyOf([" + object + "I)[" + object:       {Reads, copyOf, nil},
		"copyOfRange([" + object + "II)[" + object: {Reads, copyOfRange, nil},
	}
	for _, kind := range integral {
		array := "[" + string(rune(kind))
		if all["equals("+array+array+")Z"] = reads(arrayEquals(kind)); isHashedAsItself(kind) {
			all["hashCode("+array+")I"] = reads(arrayHash(kind))
		}
	}
	for _, element := range [...]string{"Z", "B", "C", "S", "I", "J", "F", "D", object} {
		filling := writes(fill(classfile.KindOf(element)))
		all["fill(["+element+element+")V"], all["fill(["+element+"II"+element+")V"] = filling, filling
	}
	return all
}

func ofArraysSupport() declarations {
	all := declarations{
		"vectorizedMismatch(" + object + "J" + object + "JII)I": reads(vectorizedMismatch),
		"hashCodeOfUnsigned([BIII)I":                            reads(rangeHash(latin1)),
	}
	for _, kind := range integral {
		array := "[" + string(rune(kind))
		all["mismatch("+array+array+"I)I"] = reads(mismatch(kind))
		if all["mismatch("+array+"I"+array+"II)I"] = reads(mismatchFrom(kind)); isHashedAsItself(kind) {
			all["hashCode("+array+"III)I"] = reads(rangeHash(kind))
		}
	}
	return all
}

// A function is a routine only where the interpreter calls it too, so that all tiers give one result.
func ofMath() declarations {
	return functions(elementary.OfMath(), func(c *coder) bool { return native.IsReplaceable(c.method) })
}

func ofStrictMath() declarations {
	return functions(elementary.OfStrictMath(), func(c *coder) bool { return c.method.IsNative() })
}

func functions(byName map[string]any, needs func(*coder) bool) declarations {
	all := declarations{}
	for name, f := range byName {
		if formula, is := f.(func() *elementary.Formula); is {
			all[name] = declaration{Pure, evaluate(formula), func(c *coder) bool { return needs(c) && c.Supports(regcode.MultiplyAdd, masm.Double) }}
		} else {
			all[name] = declaration{Pure, inGo(f), needs}
		}
	}
	return all
}

func ofBigInteger() declarations {
	return declarations{
		"implMultiplyToLen([II[II[I)[I":        {WritesElements, multiply, nil},
		"implSquareToLen([II[II)[I":            {WritesElements, square, nil},
		"implMontgomeryMultiply([I[I[IIJ[I)[I": {WritesElements, montgomery(2), nil},
		"implMontgomerySquare([I[IIJ[I)[I":     {WritesElements, montgomery(1), nil},
		"implMulAdd([I[IIII)I":                 {WritesElements, mulAdd, nil},
		"shiftLeftImplWorker([I[IIII)V":        writes(shiftInts(regcode.Shl)),
		"shiftRightImplWorker([I[IIII)V":       writes(shiftInts(regcode.Ushr)),
	}
}

func ofChecksum(className string) declarations {
	switch className {
	case "java/util/zip/CRC32":
		return declarations{
			"update(II)I":              {Pure, updateCRC32Byte, nil},
			"updateBytes0(I[BII)I":     {Reads, checksum(source{}, updateCRC32), nil},
			"updateByteBuffer0(IJII)I": {Reads, checksum(source{direct: true}, updateCRC32), nil},
		}
	case "java/util/zip/CRC32C":
		return declarations{
			"updateBytes(I[BII)I":           {Reads, checksum(source{ends: true}, updateCRC32C), nil},
			"updateDirectByteBuffer(IJII)I": {Reads, checksum(source{direct: true, ends: true}, updateCRC32C), nil},
		}
	}
	return declarations{
		"update(II)I":             {Pure, updateAdler32Byte, nil},
		"updateBytes(I[BII)I":     reads(checksum(source{}, updateAdler32)),
		"updateByteBuffer(IJII)I": reads(checksum(source{direct: true}, updateAdler32)),
	}
}

func ofCiphers() declarations {
	withAES := func(c *coder) bool { return c.Has(masm.AES) && c.u.Boot.Loaded(aesClass) != nil }
	return declarations{
		"implEncryptBlock([BI[BI)V": {WritesElements, cryptBlock(false), withAES},
		"implDecryptBlock([BI[BI)V": {WritesElements, cryptBlock(true), withAES},
		"implCrypt([BII[BI)I":       {WritesFields, counterMode, withAES},
		"implEncrypt([BII[BI)I":     {WritesElements, chain(false), withAES},
		"implDecrypt([BII[BI)I":     {WritesElements, chain(true), withAES},
		"processBlock([BI[J[J)V":    {WritesElements, ghashBlock, withAES},
		"processBlocks([BII[J[J)V":  {WritesElements, ghashBlocks, withAES},
	}
}

func ofChaCha() declarations {
	return declarations{
		"implChaCha20Block([I[B)I":    writes(chaChaBlocks),
		"chaCha20Transform([BII[BI)V": {WritesFields, chaChaTransform, hasVectors},
		"engineUpdate([BII)V":         {WritesFields, polyUpdate, func(c *coder) bool { return hasVectors(c) && c.u.Boot.Loaded(polyElement) != nil }},
	}
}

func ofDigest(className string) declarations {
	for _, d := range digests() {
		if d.className == className {
			return declarations{"implCompress0([BI)V": {WritesElements, d.compressOne, d.needs}}
		}
	}
	return declarations{"implCompressMultiBlock0([BII)I": {WritesElements, compressMany, nil}}
}
