// A fault in machine code must end in a report that leads back to the Java program.

package tests

import "testing"

func TestFaultReport(t *testing.T) {
	t.Parallel()
	lungo := lungoCommand(t, []string{"-cp", compileSources(t, "Fault.java"), "Fault"})
	got := lungo.mustRun(t, t.TempDir())
	load := map[string]string{"amd64": `mov r\w+, qword ptr \[`, "arm64": `ldr x\d+, \[`}[architecture()]
	const aborted = 134
	expectMessage(t, lungo, got, aborted, got.Stderr,
		`^lungo has crashed: SIGSEGV at address 0x7f8,.*Unsafe\.getLong.*Fault\.peek.*Fault\.sum.*bytecode index \d+.*\n=> 0x\w+  `+load)
}
