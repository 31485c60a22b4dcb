// The routines, beyond what the programs in programs/intrinsics show by themselves.

package tests

import (
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/masm/masmtest"
)

// A routine that no method matches would fail no comparison.
func TestRoutinesAreUsed(t *testing.T) {
	host := masmtest.Host(false).(masm.CryptoAssembler)
	if !isEmulated() && (!host.Has(masm.AES) || !host.Has(masm.SHA) || runtime.GOARCH == "amd64" && !cpu.X86.HasFMA) {
		t.Skip("this processor lacks what some of them need")
	}
	for name, methods := range map[string]string{
		"Texts": `StringLatin1::equals StringLatin1::compareTo( StringLatin1::compareToUTF16 StringLatin1::hashCode StringLatin1::indexOfChar
			StringLatin1::indexOf([B[B StringLatin1::indexOf([BI[B StringLatin1::inflate([BI[C StringLatin1::inflate([BI[B StringUTF16::compareTo(
			StringUTF16::compareToLatin1 StringUTF16::hashCode StringUTF16::indexOfChar StringUTF16::indexOf([B[B StringUTF16::indexOf([BI[B
			StringUTF16::indexOfLatin1([B[B StringUTF16::indexOfLatin1([BI[B StringUTF16::compress([C StringUTF16::compress([B StringUTF16::getChars
			StringUTF16::toBytes StringCoding::hasNegatives StringCoding::implEncodeISOArray StringCoding::implEncodeAsciiArray
			Encoder::implEncodeISOArray String::decodeUTF8_UTF16 String::encodeUTF8_UTF16 String::encode8859_1 StringLatin1::toChars`,
		"Elements": `System::arraycopy Object::clone Arrays::equals([B Arrays::equals([J Arrays::hashCode([S ArraysSupport::mismatch([I[I
			ArraysSupport::mismatch([CI ArraysSupport::vectorizedMismatch Unsafe::copyMemory0`,
		"Copies":  `Arrays::copyOf([L Arrays::copyOfRange([L`,
		"Fills":   `Arrays::fill([B Unsafe::setMemory0`,
		"Sorting": `DualPivotQuicksort::sort(Ljava/util/DualPivotQuicksort$Sorter;[I DualPivotQuicksort::sort(Ljava/util/DualPivotQuicksort$Sorter;[D`,
		"Codecs": `CRC32::update( CRC32::updateBytes0 CRC32::updateByteBuffer0 CRC32C::updateBytes CRC32C::updateDirectByteBuffer
			Adler32::update( Adler32::updateBytes Adler32::updateByteBuffer Encoder::encodeBlock Decoder::decodeBlock`,
		"Ciphers": `SHA::implCompress0 SHA2::implCompress0 SHA5::implCompress0 MD5::implCompress0 DigestBase::implCompressMultiBlock0
			AESCrypt::implEncryptBlock AESCrypt::implDecryptBlock CounterMode::implCrypt CipherBlockChaining::implEncrypt
			CipherBlockChaining::implDecrypt GHASH::processBlocks`,
		"Products": `BigInteger::implMultiplyToLen BigInteger::implSquareToLen BigInteger::implMontgomeryMultiply BigInteger::implMontgomerySquare
			BigInteger::implMulAdd BigInteger::shiftLeftImplWorker BigInteger::shiftRightImplWorker`,
		"Functions": `.Math::sin .Math::cos .Math::tan( .Math::exp .Math::log( .Math::log10 .Math::pow`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := need(t, func() (program, error) { return readProgram("intrinsics", name) })
			flags := append(strings.Fields(eager), "-XX:TieredStopAtLevel=1", "-Xlog:codecache:stderr")
			log := lungoCommand(t, p.commandLine(t, flags...)).mustRun(t, t.TempDir()).Stderr
			for method := range strings.FieldsSeq(methods) {
				expectLines(t, log, regexp.QuoteMeta(method)+".* has a routine")
			}
		})
	}
}

// These programs have routines that need no vectors, beside those that must then give way to the library's own code.
func TestRoutinesWithoutVectors(t *testing.T) {
	if architecture() != "amd64" {
		t.Skip("only x86-64 may lack them")
	}
	compareAtAVX(t, "1", "Texts", "Elements", "Codecs", "Products")
}

func compareAtAVX(t *testing.T, level string, programs ...string) {
	for _, name := range programs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := need(t, func() (program, error) { return readProgram("intrinsics", name) })
			lungo := lungoCommand(t, p.commandLine(t, append(strings.Fields(optimized), "-XX:UseAVX="+level, "-XX:+VerifyOptimizer")...))
			if report := compare(lungo.mustRun(t, t.TempDir()), onHotSpot(t, p), false); report != "" {
				t.Errorf("\n%v\n%s", lungo, report)
			}
		})
	}
}

// With AVX-512, these programs would not reach what other processors run.
func TestRoutinesWithAVX2(t *testing.T) {
	if architecture() != "amd64" || !cpu.X86.HasAVX512 {
		t.Skip("the other tests already run what there is")
	}
	compareAtAVX(t, "2", "Codecs", "Ciphers")
}
