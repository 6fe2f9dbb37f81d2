package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/text"
)

// readPosition reads a position that is spread over arguments, or that is on
// standard input if they are just "-".
func (a *app) readPosition(ctx context.Context, args []string) (kayles.Position, error) {
	typed, err := a.positionText(ctx, args)
	if err != nil {
		return kayles.Position{}, err
	}
	return kayles.ParsePosition(typed)
}

func (a *app) positionText(ctx context.Context, args []string) (string, error) {
	if typed := strings.Join(args, " "); typed != "-" {
		return typed, nil
	}
	const mostBytes = 4 * kayles.MaxPins // "● " for every pin
	typed, err := interruptibly(ctx, func() (string, error) { return text.ReadAll(a.stdin, mostBytes) })
	if err != nil {
		return "", fmt.Errorf("standard input: %w", err)
	}
	return typed, nil
}
