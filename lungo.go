// Package lungo runs Java inside a Go program.
package lungo
