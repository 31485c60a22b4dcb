// The system properties that come from the VM, and those that describe the platform.

package lang

import (
	"cmp"
	"maps"
	"os"
	"os/user"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
)

func (config *Config) propertyMethods() native.Methods {
	return native.Methods{
		"platformProperties()[Ljava/lang/String;": config.platformProperties,
		"vmProperties()[Ljava/lang/String;": func(c *native.Call) error {
			var pairs []string
			for _, name := range slices.Sorted(maps.Keys(config.Properties)) {
				pairs = append(pairs, name, config.Properties[name])
			}
			return c.ReturnNew(c.NewStrings(pairs))
		},
	}
}

// platformProperties puts each value that this JDK wants at the index that a constant of its gives.
func (config *Config) platformProperties(c *native.Call) error {
	properties, err := describePlatform(c.Resources)
	if err != nil {
		return err
	}
	maps.Copy(properties, config.Platform)
	values := make([]string, c.U.Get(heap.Null, c.Own("FIXED_LENGTH")).Int())
	for name, value := range properties {
		if index := c.Own("_" + name + "_NDX"); index != nil {
			values[c.U.Get(heap.Null, index).Int()] = value
		}
	}
	return c.ReturnNew(c.U.NewArrayOf(c.T, c.U.String, len(values), func(i int) (heap.Ref, error) {
		if values[i] == "" {
			return heap.Null, nil
		}
		return c.U.NewString(c.T, values[i])
	}))
}

func describePlatform(resources *native.Resources) (map[string]string, error) {
	dir, err := unix.Getwd()
	if err != nil {
		return nil, throw.New(throw.AnyError, "Properties init: Could not determine current working directory.")
	}
	var kernel unix.Utsname
	if err := unix.Uname(&kernel); err != nil {
		return nil, err
	}
	account, err := user.LookupId(strconv.Itoa(os.Getuid()))
	if err != nil {
		account = &user.User{Username: "?", HomeDir: cmp.Or(os.Getenv("HOME"), "?")}
	}
	display, format, encoding := localeOf("LC_MESSAGES"), localeOf("LC_CTYPE"), localeOf("LC_CTYPE").encoding
	properties := map[string]string{
		"os_name": "Linux", "os_version": unix.ByteSliceToString(kernel.Release[:]),
		"os_arch":             strings.Replace(runtime.GOARCH, "arm64", "aarch64", 1),
		"sun_arch_data_model": "64", "sun_cpu_endian": "little", "sun_io_unicode_encoding": "UnicodeLittle",
		"file_separator": "/", "path_separator": ":", "line_separator": "\n", "java_io_tmpdir": "/tmp",
		"user_name": account.Username, "user_home": account.HomeDir, "user_dir": dir,

		"display_language": display.language, "display_country": display.country,
		"format_language": format.language, "format_country": format.country,
		"file_encoding": encoding, "native_encoding": encoding,
		"sun_jnu_encoding": "UTF-8", // natives pass names to the kernel in UTF-8, whatever the locale
	}
	for fd, stream := range [...]string{"stdin", "stdout", "stderr"} {
		if _, err := unix.IoctlGetTermios(resources.Real(fd), unix.TCGETS); err == nil {
			properties[stream+"_encoding"], properties["sun_"+stream+"_encoding"] = encoding, encoding
		}
	}
	return properties, nil
}

type locale struct{ language, country, encoding string }

// localeOf reads the POSIX locale of a category, which has the form language_COUNTRY.encoding@modifier.
func localeOf(category string) (l locale) {
	name, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv(category), os.Getenv("LANG"), "C"), "@")
	name, l.encoding, _ = strings.Cut(name, ".")
	l.language, l.country, _ = strings.Cut(name, "_")
	if name == "C" || name == "POSIX" {
		if l.encoding == "" {
			l.country = "US"
		}
		l.language, l.encoding = "en", cmp.Or(l.encoding, "ANSI_X3.4-1968")
	}
	if l.encoding == "" || strings.EqualFold(l.encoding, "utf8") {
		l.encoding = "UTF-8"
	}
	return l
}
