package terminal_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rolldrill/rolldrill/cmd/internal/terminal/prompt"
	"github.com/rolldrill/rolldrill/cmd/internal/terminal/term"
)

func linesOf(t *testing.T, in io.Reader) (lines []string, _ error) {
	prompter := prompt.New(in, term.NewScreen(io.Discard))
	for {
		line, err := prompter.Ask(t.Context(), "Well?", nil)
		if err != nil {
			return lines, err
		}
		lines = append(lines, line)
	}
}

func TestAnyLineEndWillDo(t *testing.T) {
	for _, text := range []string{"3\n\nno", "3\n\nno\n", "\ufeff3\r\n\r\nno\r\n", "3\r\rno\r"} {
		for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if lines, err := linesOf(t, in); !slices.Equal(lines, []string{"3", "", "no"}) || !errors.Is(err, prompt.ErrQuit) {
				t.Errorf("%q gave %q, then %v", text, lines, err)
			}
		}
	}
}

func TestALongLineIsRefused(t *testing.T) {
	if _, err := linesOf(t, strings.NewReader(strings.Repeat("9", 2<<20))); err == nil || !strings.Contains(err.Error(), "limit of 1 MB") {
		t.Errorf("got %v, want the limit", err)
	}
}
