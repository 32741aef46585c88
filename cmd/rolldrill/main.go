// Rolldrill is a terminal trainer for Kubernetes rollouts.
package main

import (
	"os"

	"github.com/rolldrill/rolldrill/cmd/internal/cli"
	_ "github.com/rolldrill/rolldrill/cmd/internal/headroom" // fewer garbage collections
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
