package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/rolldrill/rolldrill/cmd/internal/terminal/term"
	"github.com/rolldrill/rolldrill/cmd/internal/terminal/verify"
	"github.com/rolldrill/rolldrill/exercises"
	"github.com/rolldrill/rolldrill/grader/live"
)

const (
	defaultAtOnce = 12
	maxAtOnce     = 64
)

type verification struct {
	live.Options
	all, sample, resume bool
	atOnce              int
	seed                *seed
	output              *format
}

func newVerifyCommand(env *environment) *cobra.Command {
	cmd := &cobra.Command{
		Use: "verify ID|TOPIC|SCENARIO...", GroupID: groupExplore, Short: "Check the simulation's answers on a real kind cluster",
		Long: `Check the simulation's answers on a real kind cluster.

It uses the cluster that rolldrill cluster up made, or the kind cluster that
--context names, and never your current context. It exits with 1 if the two
disagree, and with 2 if the cluster is missing or too slow.`,
		Example: `  rolldrill verify broken-readiness --seed 7
  rolldrill verify mine.yaml --keep
  rolldrill verify --sample
  rolldrill verify --all --context kind-kind`,
		ValidArgsFunction: completing(env, true, anyExercise),
	}
	v := &verification{seed: addSeed(cmd), output: addFormat(cmd)}
	addContext(cmd, &v.Context)
	cmd.Flags().BoolVar(&v.all, "all", false, "verify every exercise")
	cmd.Flags().BoolVar(&v.sample, "sample", false, "verify one quick exercise of each topic")
	cmd.Flags().BoolVar(&v.resume, "continue", false, "with --all, keep the results of an interrupted run")
	cmd.Flags().BoolVar(&v.Keep, "keep", false, "leave the namespaces to look at, until the next run")
	cmd.Flags().IntVar(&v.atOnce, "parallel", defaultAtOnce, "run up to `N` at once")
	cmd.Flags().DurationVar(&v.Patience, "patience", live.DefaultPatience, "wait up to `TIME` for each step")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case v.sample && (v.all || len(args) > 0 || v.Keep):
			return errors.New("--sample chooses the exercises itself: use it without names, --all and --keep")
		case v.resume && !v.all:
			return errors.New("--continue is for a run of --all that was interrupted: add --all")
		case !v.sample && v.all == (len(args) > 0):
			return errors.New("rolldrill verify takes exercises, topics and scenario files, or else --all or --sample: see rolldrill verify --help")
		case v.all && v.Keep:
			return errors.New("--keep with --all would fill the nodes: name the exercises that you want to look at")
		case v.atOnce < 1 || v.atOnce > maxAtOnce:
			return fmt.Errorf("--parallel must be from 1 to %d", maxAtOnce)
		case v.Patience < time.Second:
			return errors.New("--patience must be at least 1s")
		}
		subjects, err := findSubjects(env, args, v.seed.value)
		if err != nil {
			return err
		}
		return runVerify(cmd.Context(), env, v, subjects)
	}
	return cmd
}

func addContext(cmd *cobra.Command, into *string) {
	cmd.Flags().StringVar(into, "context", "", "use your kind cluster with the context `NAME`")
}

// findSubjects reads the scenario files among names, and looks the rest up in the bank. No names is all of it.
func findSubjects(env *environment, names []string, seed uint64) (subjects []verify.Subject, _ error) {
	b, err := env.bank()
	if err != nil {
		return nil, err
	}
	isFile := func(name string) bool {
		if _, err := b.Select(name); err == nil {
			return false
		}
		info, err := os.Stat(name)
		return name == "-" || strings.ContainsAny(name, `./\`) || err == nil && !info.IsDir()
	}
	inBank := slices.DeleteFunc(slices.Clone(names), isFile)
	for _, name := range names {
		if !slices.Contains(inBank, name) {
			scenario, err := readScenario(env, name)
			if err != nil {
				return nil, err
			}
			subjects = append(subjects, verify.Subject{Name: name, Scenario: scenario})
		}
	}
	if len(subjects) > 0 && len(inBank) == 0 {
		return subjects, nil
	}
	selected, err := b.Select(inBank...)
	if err != nil {
		return nil, err
	}
	for _, exercise := range selected {
		variant, err := exercise.Variant(seed)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, verify.Subject{Name: exercise.ID, Variant: variant})
	}
	return subjects, nil
}

func connect(ctx context.Context, env *environment, options live.Options) (_ *live.Cluster, err error) {
	env.usesCluster.Store(true)
	if options.Context == "" {
		if options.Own, err = ownCluster(); err != nil {
			return nil, err
		}
	}
	return live.Connect(ctx, options)
}

func sampleOf(screen *term.Screen, subjects []verify.Subject) []verify.Subject {
	sample, uncovered := verify.Sample(subjects)
	if len(uncovered) > 0 {
		screen.Paragraph("", "This cluster can play no exercise of these topics: "+strings.Join(uncovered, ", ")+".")
	}
	return sample
}

func openSaved(cluster *live.Cluster, subjects []verify.Subject, resume bool) (*verify.Saved, error) {
	own, err := ownCluster()
	if err != nil {
		return nil, err
	}
	saved := verify.NewSaved(filepath.Join(own.Dir, "verify.json"), buildVersion(), cluster.Context(), cluster.Version())
	if resume {
		err = saved.Continue(subjects)
	}
	return saved, err
}

func runVerify(ctx context.Context, env *environment, v *verification, subjects []verify.Subject) error {
	cluster, err := connect(ctx, env, v.Options)
	if err != nil {
		return err
	}
	// With JSON on standard output, a line for each result is part of the progress.
	screen, describe := env.screen, verify.Full
	if v.output.name == formatJSON {
		screen = env.stderr
	}
	if v.output.name == formatJSON || v.all || v.sample {
		describe = verify.Brief
	}
	screen.Lines(verify.Heading(screen, cluster), "")
	var saved *verify.Saved
	if v.all {
		saved, err = openSaved(cluster, subjects, v.resume)
	}
	if err == nil && (v.all || v.sample) {
		err = verify.Estimate(subjects, func(variant *exercises.Variant) (live.Estimate, error) { return cluster.Estimate(ctx, variant) })
	}
	if err != nil {
		return errors.Join(err, cluster.Close())
	}
	if v.sample {
		subjects = sampleOf(screen, subjects)
	}
	outcomes, err := verify.Run(ctx, cluster, subjects, v.atOnce, &verify.Board{Screen: env.stderr, Log: len(subjects) == 1}, func(outcome verify.Outcome) {
		if lines := describe(screen, outcome); len(lines) > 0 {
			screen.Lines(lines...)
		}
		if err := saved.Add(outcome); err != nil {
			env.stderr.Paragraph("", err.Error())
		}
	})
	err = errors.Join(err, cluster.Close())
	tally := verify.Count(outcomes)
	if len(subjects) > 1 {
		screen.Paragraph("", tally.String())
	}
	if saved.Finish(len(outcomes) == len(subjects) && tally.Unfinished == 0) {
		env.stderr.Paragraph("", "To verify only the rest, run the same command with --continue.")
	}
	if v.output.name == formatJSON {
		err = errors.Join(err, printJSON(env, verify.JSON(cluster, outcomes)))
	}
	switch {
	case err != nil:
		return err
	case tally.Mismatched > 0:
		return errWrong
	case tally.Unfinished > 0:
		return fmt.Errorf("the cluster did not finish %d of them: try again with a lower --parallel or more --patience", tally.Unfinished)
	}
	return nil
}
