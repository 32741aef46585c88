package report

import (
	"strings"
	"testing"

	"github.com/rolldrill/rolldrill/cmd/internal/study/team"
)

var lists = map[string]string{
	"Ana Ruiz\nBo Li\n":                                   "Ana Ruiz|Bo Li",
	"\ufeff Ana  Ruiz \r\n\r\nBo Li":                      "Ana Ruiz|Bo Li",
	"Ana Ruiz\rBo Li\r":                                   "Ana Ruiz|Bo Li",
	"\xff\xfeA\x00\n\x00B\x00":                            "A|B",
	"# Week 1\n- Ana Ruiz\n2. Bo Li\n":                    "Ana Ruiz|Bo Li",
	"Ana Ruiz, Bo Li":                                     "Ana Ruiz|Bo Li",
	"Ruiz, Ana\n\"Li, Bo\"":                               "Ruiz, Ana|Li, Bo",
	"Name\nRuiz, Ana\n\"Li, Bo\"":                         "Ruiz, Ana|Li, Bo",
	"Ana Ruiz,ana@example.com\n7,Bo Li,\n":                "Ana Ruiz|Bo Li",
	"Ruiz, Ana <a@example.com>; Bo Li <b@example.com>":    "Ruiz, Ana|Bo Li",
	"a@example.com\nb@example.com":                        "a@example.com|b@example.com",
	"Our team;;\n;;\nID;Name;Team\n1;Ana Ruiz;Web\n;;\n":  "Ana Ruiz",
	"Last name\tFirst name\nRuiz\tAna\nLi\tBo":            "Ana Ruiz|Bo Li",
	"| Name | Team |\n|---|---|\n| Ana Ruiz | Web |":      "Ana Ruiz",
	"\"Email\",\"Full Name\"\n\"a@example.com\",\"A, B\"": "A, B",
	"Ana Ruiz;Web\nBo Li;Data":                            "several columns in line 1",
	"Ana Ruiz,Web\nBo Li,Data":                            "several columns in line 1",
	"Person,Team\n\"Ruiz, Ana\",Web":                      "several columns in line 1",
	"Ana Ruiz,Bo Li":                                      "Ana Ruiz|Bo Li",
	"\"Ruiz, Ana\",a@example.com,,\n\"Li, Bo\",7":         "Ruiz, Ana|Li, Bo",
	"Name,Team\nAna,Web\n\"Bo,Web\nCy,Web":                "quotation mark in line 3",
	"Jos\xe9":                                             "not saved as UTF-8",
	"PK\x03\x04\x00\xe9":                                  "not a text file",
	"Name\n":                                              "has 0 names",
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	for list, want := range lists {
		names, err := parseNames([]byte(list))
		if err == nil && strings.Join(names, "|") != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q and %v, want %s", list, names, err, want)
		}
	}
}

func FuzzNames(f *testing.F) {
	for list := range lists {
		f.Add([]byte(list))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		names, _ := parseNames(data)
		for _, name := range names {
			if _, err := team.CleanName(name); err != nil || strings.ContainsAny(name, "\n\x1b") {
				t.Errorf("%q is not a name", name)
			}
		}
	})
}
