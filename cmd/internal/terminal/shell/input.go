package shell

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/muesli/cancelreader"

	"github.com/rolldrill/rolldrill/cmd/internal/terminal/term"
	"github.com/rolldrill/rolldrill/engine/yamlfile"
)

// input is a command's standard input, and the copies of the named pipes that it reads.
type input struct {
	io.Reader
	cleanUps []func()
}

func (in *input) close() {
	for _, cleanUp := range in.cleanUps {
		cleanUp()
	}
}

var stdinFlag = regexp.MustCompile(`^(-t?it?|--stdin(=true)?)$`)

// noKeyboard is a container's input when the shell's commands come from a pipe. It is
// empty, and says so, because the next lines might have been meant for the container.
type noKeyboard struct{ warnings io.Writer }

func (n noKeyboard) Read([]byte) (int, error) {
	_, _ = io.WriteString(n.warnings, "Warning: without a terminal the container gets no input, and the next lines do not run in it. "+
		"Give it commands with sh -c or a heredoc.\n")
	return 0, io.EOF
}

// openInput returns a command's standard input. If that is the keyboard, reading ends with ctx.
func openInput(ctx context.Context, c call) (in *input, typed bool) {
	in = &input{Reader: c.in}
	file, isFile := c.in.(*os.File)
	if typed = isFile && term.IsTerminal(file); typed {
		if keyboard, err := cancelreader.NewReader(file); err == nil {
			stop := context.AfterFunc(ctx, func() { keyboard.Cancel() })
			in.Reader, in.cleanUps = keyboard, []func(){func() { stop(); _ = keyboard.Close() }}
		}
	} else if c.in == nil {
		in.Reader = &bytes.Buffer{}
	}
	return in, typed
}

// awaitLine waits until a line has been typed for the command read, which Ctrl-C cannot stop by itself.
// It prints the prompt of -p, and returns the other arguments.
func awaitLine(ctx context.Context, c call) ([]string, error) {
	hasFlag := func(letter string) func(string) bool {
		return func(arg string) bool { return strings.HasPrefix(arg, "-") && strings.Contains(arg, letter) }
	}
	in, typed := openInput(ctx, c)
	defer in.close()
	if !typed {
		return c.args, nil
	}
	if keyboard, _ := c.in.(*os.File); slices.ContainsFunc(c.args, hasFlag("s")) {
		defer term.Preserve(keyboard)()
		if !term.HideTyping(keyboard) {
			return c.args, nil // the line would be shown while this waits
		}
	}
	if i := slices.IndexFunc(c.args, hasFlag("p")); i >= 0 && i+1 < len(c.args) {
		_, _ = io.WriteString(c.out, c.args[i+1])
		otherFlags := strings.Replace(c.args[i], "p", "", 1)
		c.args = slices.DeleteFunc(slices.Concat(c.args[:i], []string{otherFlags}, c.args[i+2:]), func(arg string) bool { return arg == "-" })
	}
	_, _ = in.Read(nil) // it returns when there is input, and takes none
	return c.args, ctx.Err()
}

// preload reads the streams that a kubectl's arguments name, and returns the arguments to use.
func preload(ctx context.Context, c call) (args []string, _ *input, err error) {
	in, typed := openInput(ctx, c)
	args = slices.Clone(c.args[1:])
	for i, arg := range args {
		if arg == "--" {
			break // the rest is a container's command
		}
		flag, name := splitFlag(arg)
		if forContainer := stdinFlag.MatchString(arg) && isKubectl(c.args[0]); forContainer && c.in == nil {
			in.Reader = noKeyboard{c.err}
		} else if forContainer && !typed {
			var content []byte
			content, err = yamlfile.ReadAll("STDIN", in.Reader, yamlfile.MaxBytes)
			in.Reader = bytes.NewReader(content)
		} else if name == "-" || name == "/dev/stdin" {
			var content []byte
			content, err = yamlfile.ReadAll("STDIN", in.Reader, yamlfile.MaxBytes)
			in.Reader, args[i] = bytes.NewReader(content), flag+"-"
		} else if info, missing := os.Stat(name); missing == nil && info.Mode()&fs.ModeNamedPipe != 0 {
			name, err = in.copyPipe(name)
			args[i] = flag + name
		}
		if err != nil {
			in.close()
			return nil, nil, err
		}
	}
	return args, in, nil
}

// splitFlag parts -fNAME and --flag=NAME into the flag and the name.
func splitFlag(arg string) (flag, name string) {
	if flag, name, found := strings.Cut(arg, "="); found && strings.HasPrefix(arg, "-") {
		return flag + "=", name
	}
	if name, found := strings.CutPrefix(arg, "-f"); found {
		return "-f", name
	}
	return "", arg
}

// copyPipe saves what <(...) gives.
func (in *input) copyPipe(name string) (string, error) {
	pipe, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = pipe.Close() }()
	content, err := yamlfile.ReadAll(name, pipe, yamlfile.MaxBytes)
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp("", "rolldrill-pipe-")
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	in.cleanUps = append(in.cleanUps, func() { _ = os.Remove(file.Name()) })
	_, err = file.Write(content)
	return file.Name(), err
}
