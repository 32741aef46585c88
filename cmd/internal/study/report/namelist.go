package report

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/rolldrill/rolldrill/cmd/internal/plain"
	"github.com/rolldrill/rolldrill/cmd/internal/study/team"
	"github.com/rolldrill/rolldrill/engine/yamlfile"
)

const (
	maxListBytes = 2 << 20
	// lastHeaderLine leaves room for a title above a table.
	lastHeaderLine = 10
)

var (
	wholeName  = regexp.MustCompile(`(?i)^((full|display|student|employee|participant)[ _]?)?names?:?$`)
	givenName  = regexp.MustCompile(`(?i)^(first|given|fore)[ _]?name$`)
	familyName = regexp.MustCompile(`(?i)^(last|family|sur)[ _]?name$`)
	listMarker = regexp.MustCompile(`^\s*([-*•]|\d+[.)])\s+`)
	// emailAddress matches the address in "Ana Ruiz <ana@example.com>", and the separator after it.
	emailAddress = regexp.MustCompile(`[<(][^<>()\s]+@[^<>()\s]+[>)]\s*[;,]?`)
	// columnComma matches a comma that a spreadsheet wrote between two cells. In a name, a space follows it.
	columnComma = regexp.MustCompile(`,(\S)`)
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// ReadNames reads a list of people: one name on each line, or a table with a column of names.
func ReadNames(path string) ([]string, error) {
	data, err := yamlfile.Read(path, maxListBytes)
	if err != nil {
		return nil, err
	}
	names, err := parseNames(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	return names, nil
}

func parseNames(data []byte) (names []string, _ error) {
	text, err := plain.Text(data)
	if slices.Contains(text, 0) {
		return nil, errors.New("is not a text file: save the list as CSV or as plain text, with the encoding UTF-8")
	}
	if err != nil {
		return nil, err
	}
	lines := strings.Split(lineEnds.Replace(string(text)), "\n")
	found, isTable, err := namesInTable(lines)
	if !isTable {
		found, err = namesInLines(lines)
	}
	if err != nil {
		return nil, err
	}
	for _, typed := range found {
		if plain.OneLine(typed) == "" {
			continue
		}
		name, err := team.CleanName(typed)
		if err != nil {
			return nil, fmt.Errorf("has %.40q, which is too long for a name: put one name on each line", typed)
		}
		names = append(names, name)
	}
	if len(names) == 0 || len(names) > maxResults {
		return nil, fmt.Errorf("has %s: a list has from 1 to %d, with one on each line", plain.Plural(len(names), "name"), maxResults)
	}
	return names, nil
}

func rowsOf(lines []string, separator rune) ([][]string, error) {
	reader := csv.NewReader(strings.NewReader(strings.Join(lines, "\n")))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader.ReadAll()
}

// namesInTable reads a table whose header says which columns hold the names.
func namesInTable(lines []string) (names []string, isTable bool, _ error) {
	for i := range min(len(lines), lastHeaderLine) {
		separator := ','
		if at := strings.IndexAny(lines[i], "\t;|,"); at >= 0 {
			separator = rune(lines[i][at])
		}
		header, _ := rowsOf(lines[i:i+1], separator) // a line that is not CSV is not a header
		columns := nameColumns(slices.Concat(header...))
		if columns == nil {
			continue
		}
		rows, err := rowsOf(lines[i+1:], separator)
		if parse, is := errors.AsType[*csv.ParseError](err); is {
			return nil, true, fmt.Errorf("has a misplaced quotation mark in line %d: remove it, or save the table again as CSV", i+1+parse.StartLine)
		}
		for _, row := range rows {
			if len(header[0]) == 1 { // in a single column, a comma is part of the name
				row = []string{strings.Join(row, ", ")}
			}
			var parts []string
			for _, column := range columns {
				if column < len(row) && hasName(row[column]) {
					parts = append(parts, listMarker.ReplaceAllString(row[column], ""))
				}
			}
			names = append(names, strings.Join(parts, " "))
		}
		return names, true, nil
	}
	return nil, false, nil
}

func nameColumns(header []string) []int {
	find := func(heading *regexp.Regexp) int {
		return slices.IndexFunc(header, func(cell string) bool { return heading.MatchString(strings.TrimSpace(cell)) })
	}
	switch whole, given, family := find(wholeName), find(givenName), find(familyName); {
	case given >= 0 && family >= 0:
		return []int{given, family}
	case whole >= 0 && family >= 0:
		return []int{whole, family}
	case whole >= 0 || given >= 0:
		return []int{max(whole, given)}
	}
	return nil
}

func hasName(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }

// namesInLines reads a list that has no header.
func namesInLines(lines []string) (names []string, _ error) {
	written := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !hasName(line) || strings.HasPrefix(line, "#") })
	for _, line := range written {
		// A line copied from an email's recipients has several people.
		for _, person := range emailAddress.Split(listMarker.ReplaceAllString(line, ""), -1) {
			separators := "\t;"
			if len(written) == 1 && !strings.ContainsAny(line, "\t;@") {
				separators += ","
			}
			cells := nameCells(columnComma.ReplaceAllString(person, "\t$1"), separators)
			if len(cells) > 1 && len(written) > 1 {
				return nil, fmt.Errorf("has several columns in line %d: add a first line that heads the right one Name", slices.Index(lines, line)+1)
			}
			names = append(names, cells...)
		}
	}
	return names, nil
}

// nameCells splits a line, and drops the numbers and email addresses that stand beside a name.
func nameCells(line, separators string) (cells []string) {
	for cell := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		parts := slices.DeleteFunc(strings.Split(cell, ","), func(part string) bool { return !hasName(part) || strings.Contains(part, "@") })
		if len(parts) > 0 {
			cells = append(cells, strings.Trim(strings.Join(parts, ","), ` "`))
		}
	}
	if len(cells) == 0 && hasName(line) { // some teams use addresses as names
		return []string{strings.Trim(line, "\t ,;\"")}
	}
	return cells
}
