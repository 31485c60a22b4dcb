// The two ways in which a class file is refused. Messages follow HotSpot's, since programs and their users match on them.

package classfile

import "fmt"

// FormatError describes a malformed class file, and becomes a ClassFormatError.
type FormatError struct {
	Message string
	// Module is set for a module descriptor, which JVMS 5.3.5 refuses with NoClassDefFoundError instead.
	Module bool
	// Partial, unless it is nil, has the name and the interfaces if they came before the fault.
	Partial *Class
}

func (e *FormatError) Error() string { return e.Message }

// VersionError describes a class file of an unsupported version, and becomes an UnsupportedClassVersionError.
type VersionError struct{ Message string }

func (e *VersionError) Error() string { return e.Message }

// previewMinor is the minor version of a class that depends on preview features.
const previewMinor = 0xFFFF

// checkVersion applies the rules of JVMS 4.1 to a class file's version.
func checkVersion(major, minor uint16, opts Options) error {
	refuse := func(format string, args ...any) error {
		return &VersionError{fmt.Sprintf(format, append([]any{opts.Name, major, minor}, args...)...)}
	}
	switch {
	case major < Java1:
		return refuse("%s (class file version %d.%d) was compiled with an invalid major version")
	case opts.MaxVersion != 0 && major > opts.MaxVersion:
		return refuse("%s has been compiled by a more recent version of the Java Runtime (class file version %d.%d), "+
			"this version of the Java Runtime only recognizes class file versions up to %d.0", opts.MaxVersion)
	case major < Java12 || minor == 0:
		return nil
	case minor != previewMinor:
		return refuse("%s (class file version %d.%d) was compiled with an invalid non-zero minor version")
	case opts.MaxVersion != 0 && major != opts.MaxVersion:
		return refuse("%s (class file version %d.%d) was compiled with preview features that are unsupported. "+
			"This version of the Java Runtime only recognizes preview features for class file version %d.%d",
			opts.MaxVersion, previewMinor)
	case !opts.Preview:
		return refuse("Preview features are not enabled for %s (class file version %d.%d). Try running with '--enable-preview'")
	}
	return nil
}
