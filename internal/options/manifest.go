// The mistakes that people make in a manifest. The JDK reports them as "an unexpected error", or passes over the line.

package options

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
)

const manifestName = "META-INF/MANIFEST.MF"

// ManifestMistake returns the first in the manifest of a jar, or else nothing. It is for after the launcher has given up.
func ManifestMistake(jar string) string {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return ""
	}
	defer func() { _ = archive.Close() }()        // it was only read
	text, _ := fs.ReadFile(archive, manifestName) // the launcher has said so, if there is none
	if line, mistake := firstMistake(string(text)); mistake != "" {
		return fmt.Sprintf("Line %d of %s in %s %s", line, manifestName, jar, mistake)
	}
	return ""
}

func firstMistake(manifest string) (line int, mistake string) {
	const longestLine = 511 // that the JDK reads, though the specification allows only 72
	header := regexp.MustCompile(`^[\w-]{1,70}: `)
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(manifest), "\n")
	for i, text := range lines {
		switch continues := strings.HasPrefix(text, " ") && i > 0 && lines[i-1] != ""; {
		case text == "":
		case strings.HasPrefix(text, "\uFEFF") || strings.Contains(text, "\x00"):
			return i + 1, "is not plain UTF-8: save the file without a byte order mark"
		case !continues && !header.MatchString(text):
			return i + 1, fmt.Sprintf("is %.60q, which is not of the form \"Name: value\"", text)
		case len(text) > longestLine:
			return i + 1, "is too long: break it, and start the next line with a space"
		case i == len(lines)-1:
			return i + 1, "is ignored, since it does not end with a newline"
		}
	}
	return 0, ""
}
