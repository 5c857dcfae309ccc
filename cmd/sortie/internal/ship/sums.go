package ship

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/internal/textfile"
)

const sumsName = "SHA256SUMS"

// recordSum puts an archive's line in the folder's SHA256SUMS, in place of any that it had.
// The other lines stay, except those of files that are gone.
func recordSum(dir string, archive file) error {
	sums := filepath.Join(dir, sumsName)
	return vfs.Update(vfs.Disk{}, sums, func(old []byte) ([]byte, error) {
		text, err := textfile.Decode(sums, old)
		if err != nil {
			return nil, err
		}
		var kept []byte
		for line := range strings.Lines(string(text)) {
			line = strings.TrimRight(line, "\r\n")
			name, ok := summedName(line)
			if ok && (name == archive.name || isMissing(filepath.Join(dir, name))) {
				continue
			}
			kept = append(kept, line+"\n"...)
		}
		return fmt.Appendf(kept, "%x  %s\n", sha256.Sum256(archive.data), archive.name), nil
	})
}

// summedName returns the name in a line of sha256sum's, which follows the digest, a space, and a space or a star.
func summedName(line string) (string, bool) {
	digest, rest, _ := strings.Cut(line, " ")
	if len(digest) != 2*sha256.Size || len(rest) < 2 || filepath.IsAbs(rest[1:]) {
		return "", false
	}
	return filepath.Clean(rest[1:]), true
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
