package git

import (
	"context"
	"os"
	"path/filepath"
)

// Merges returns what git makes of two changes to one text. Where they
// conflict, the results take our side, their side, and both.
func Merges(ctx context.Context, base, ours, theirs []byte) ([][]byte, error) {
	scratch, err := os.MkdirTemp("", "tfgo-merge-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	for name, content := range map[string][]byte{"base": base, "ours": ours, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(scratch, name), content, 0o600); err != nil {
			return nil, err
		}
	}
	var results [][]byte
	for _, side := range []string{"--ours", "--theirs", "--union"} {
		result, err := Run(ctx, scratch, nil, "merge-file", "--stdout", side, "ours", "base", "theirs")
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}
