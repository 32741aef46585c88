//go:build unix

package main

import (
	"fmt"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

var colour = regexp.MustCompile(`\x1b\[[0-9;]*3[1-7][0-9;]*m`)

// firstPrompt is the line on which the first question is answered. That question is too long to share a line with its answer.
const firstPrompt = ">"

func answerTextbookProblem(tm *terminal) {
	tm.Helper()
	tm.at(firstPrompt, "3\r")
	tm.at("How many new pods", "1\r")
	tm.at("by itself?", "no\r")
}

func TestQuizInATerminal(t *testing.T) {
	t.Parallel()
	tm := startTerminal(t, nil)
	tm.at(menu, "2\r")
	tm.see("broken-readiness, seed 0")
	tm.at(firstPrompt, "3 or 4\r")
	tm.see("does not count")
	tm.press("hint\r")
	tm.see("Hint 1 of")
	answerTextbookProblem(tm)
	tm.see("How many new pods exist?  1  ✗ The answer is 2.")
	tm.see("▶   0s  ●●●   ○○       5          3  4 pods exist, 5 allowed: add 1 new")

	tm.at(menu, "step\r")
	tm.at("1 of 4", right)
	tm.at("2 of 4", right)
	tm.at("3 of 4", left)
	tm.at("2 of 4", "q")
	tm.at(menu, "same\r")
	tm.see("Again · Stuck rollouts")
	tm.at(firstPrompt, "skip\r")
	tm.at(menu, "quit\r")
	tm.see("Summary: 0 of 2 right, 1 skipped.")
	tm.ends()
	if _, output := tm.shown(); !colour.MatchString(output) {
		t.Error("there is no colour")
	}
}

func TestNoColour(t *testing.T) {
	t.Parallel()
	tm := startTerminal(t, []string{"NO_COLOR=1"}, "quiz", "broken-readiness", "--seed", "0")
	answerTextbookProblem(tm)
	tm.at(menu, "\r")
	tm.see("Summary")
	tm.ends()
	if _, output := tm.shown(); colour.MatchString(output) {
		t.Errorf("there is colour in %q", output)
	}
}

func TestLeavingRestoresTheTerminal(t *testing.T) {
	places := map[string]func(*terminal){
		"question": func(tm *terminal) { tm.at(firstPrompt, "") },
		"menu":     func(tm *terminal) { answerTextbookProblem(tm); tm.at(menu, down) },
		"menu with no match": func(tm *terminal) {
			answerTextbookProblem(tm)
			tm.at(menu, "zz")
			tm.see("Next zz")
		},
		"replay": func(tm *terminal) { answerTextbookProblem(tm); tm.at(menu, "step\r"); tm.at("1 of 4", "") },
	}
	ways := map[string]func(*terminal){
		"Ctrl-C":  func(tm *terminal) { tm.press(ctrlC) },
		"Ctrl-D":  func(tm *terminal) { tm.press(ctrlD) },
		"SIGTERM": func(tm *terminal) { tm.check(tm.program.Process.Signal(syscall.SIGTERM)) },
	}
	for place, reach := range places {
		for way, leave := range ways {
			t.Run(place+"/"+way, func(t *testing.T) {
				t.Parallel()
				tm := startTerminal(t, nil, "quiz", "broken-readiness", "--seed", "0", "--count", "2")
				reach(tm)
				leave(tm)
				tm.ends()
				if screen, _ := tm.shown(); strings.Contains(screen, "Problem 2") {
					t.Errorf("leaving chose an option:\n%s", screen)
				}
			})
		}
	}
}

func TestShellInATerminal(t *testing.T) {
	t.Parallel()
	tm := startTerminal(t, nil, "lab", "lab-undo-bad-release", "--seed", "0")
	tm.at("$", "k rollo\thist\tdeploy s\t--revi\t1\r")
	tm.see("$ k rollout history deploy shop --revision 1")
	tm.see("shop:v1")
	tm.at("$", up)
	tm.at("--revision 1", ctrlC)

	// Ctrl-C stops a loop, a program, a kubectl that reads and an editor, but never the shell.
	for _, command := range []string{
		"echo WAIT$((0+1)); while true; do :; done", "sh -c 'echo WAIT$((0+2)); exec cat'", "echo WAIT$((0+3)); k apply -f -",
		`EDITOR="sh -c 'echo WAIT\$((0+4)); exec cat'" k edit deploy shop`,
	} {
		tm.at("$", command+"\r")
		tm.see("WAIT" + regexp.MustCompile(`0\+(\d)`).FindStringSubmatch(command)[1])
		tm.press(ctrlC)
	}
	// Nor does one that is seen only after its command has ended.
	tm.at("$", "")
	tm.check(tm.program.Process.Signal(syscall.SIGINT))
	tm.press("history")
	tm.at("$ history", ctrlC)
	tm.at("$", "k rollout undo deploy/shop\r")
	tm.see("rolled back")
	tm.at("$", ctrlD)
	tm.see("Solved: 100%")
	tm.ends()
}

func TestCtrlCStopsABuiltInProgramThatReadsTheKeyboard(t *testing.T) {
	t.Parallel()
	tm := startTerminal(t, []string{"ROLLDRILL_PROGRAMS=builtin"}, "shell")
	for i, command := range []string{"cat", "grep web", "env xargs echo", "read word", "read -s word", "sh -c 'read word'"} {
		tm.at("$", fmt.Sprintf("echo WAIT$((0+%d)); %s\r", i, command))
		tm.see(fmt.Sprint("WAIT", i))
		tm.press(ctrlC)
	}
	tm.at("$", "read -rp Name$((0+1)): word; echo got-$word\r")
	tm.see("Name1:")
	tm.press("web\r")
	tm.see("got-web")
	tm.at("$", "read -sp Password$((0+1)): word; echo got-${#word}\r")
	tm.see("Password1:")
	tm.press("hidden\r")
	tm.see("Password1:got-6")
	tm.at("$", ctrlD)
	tm.ends()
}
