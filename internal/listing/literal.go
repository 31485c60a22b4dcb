// Values as Java spells them.

package listing

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Float returns a float or a double, of that many bits, in the notation of Double.toString.
func Float(x float64, bits int) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return strings.NewReplacer("+", "", "Inf", "Infinity").Replace(fmt.Sprint(x))
	}
	notation := byte('e')
	if size := math.Abs(x); x == 0 || 1e-3 <= size && size < 1e7 {
		notation = 'f'
	}
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(x, notation, -1, bits), "e")
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	if scientific {
		power, _ := strconv.Atoi(exponent) // FormatFloat wrote it
		digits += "E" + strconv.Itoa(power)
	}
	return digits
}

// Escape returns text as it would stand between the quotes of a literal.
func Escape(text []uint16) string {
	const special, letters = "\b\t\n\f\r\"'\\", `btnfr"'\`
	var escaped strings.Builder
	for _, c := range utf16.Decode(text) {
		switch i := strings.IndexRune(special, c); {
		case i >= 0:
			escaped.WriteString(`\` + letters[i:i+1])
		case unicode.IsControl(c):
			fmt.Fprintf(&escaped, `\u%04x`, c)
		default:
			escaped.WriteRune(c)
		}
	}
	return escaped.String()
}
