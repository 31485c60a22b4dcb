// Reading the locale from the environment.

package lang

import "testing"

func TestLocale(t *testing.T) {
	for _, c := range []struct {
		all, category, lang string
		want                locale
	}{
		{"", "", "", locale{"en", "US", "ANSI_X3.4-1968"}},
		{"", "", "C.UTF-8", locale{"en", "", "UTF-8"}},
		{"", "de_DE.ISO-8859-15@euro", "fr_FR.UTF-8", locale{"de", "DE", "ISO-8859-15"}},
		{"pt_BR.utf8", "POSIX", "", locale{"pt", "BR", "UTF-8"}},
	} {
		t.Setenv("LC_ALL", c.all)
		t.Setenv("LC_CTYPE", c.category)
		t.Setenv("LANG", c.lang)
		if got := localeOf("LC_CTYPE"); got != c.want {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}
