package term

import (
	"os"
	"runtime"

	mobyterm "github.com/moby/term"
	"golang.org/x/term"
)

// IsTerminal reports whether a file is a terminal. The file may be nil.
func IsTerminal(file *os.File) bool { return file != nil && term.IsTerminal(int(file.Fd())) }

// Preserve returns what puts a terminal's settings back as they are now. On anything else that does nothing.
func Preserve(file *os.File) (restore func()) {
	if IsTerminal(file) {
		if state, err := term.GetState(int(file.Fd())); err == nil {
			return func() { _ = term.Restore(int(file.Fd()), state) } // the terminal may be gone
		}
	}
	return func() {}
}

// HideTyping stops a terminal from showing what is typed, and reports whether it could.
// It does nothing on Windows, where the library would make Ctrl-C end the program.
func HideTyping(file *os.File) bool {
	if runtime.GOOS == "windows" {
		return false
	}
	state, err := mobyterm.SaveState(file.Fd())
	return err == nil && mobyterm.DisableEcho(file.Fd(), state) == nil
}
