package packaged

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/sortie/sortie/assets/vfs"
)

const (
	logName = "crash.log"
	// A dialog shows at most this many lines of what the game printed, of at most this many characters each.
	dialogLines, dialogColumns = 6, 300
	// runtimeFailure is the exit status of a panic, and of a fault that Go's runtime caught.
	runtimeFailure = 2
)

// ending is how the game's process ended.
type ending struct {
	// status is the exit status. For a signal it is 128 and the signal's number, as in a shell.
	status int
	// asked is whether a signal that asks a program to stop ended it.
	asked bool
}

func (e ending) failed() bool { return e.status != 0 && !e.asked }

func (e ending) String() string {
	if uint32(e.status) > 0xffff {
		// Windows gives the codes of its exceptions in hexadecimal.
		return fmt.Sprintf("exit status %#x", uint32(e.status))
	}
	return fmt.Sprintf("exit status %d", e.status)
}

// Keep writes a file for the player to pass on, in the program's folder
// of the user's cache, and returns its path. It replaces one of that name.
func Keep(name, text string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	path := filepath.Join(folder, name)
	return path, vfs.WriteFile(path, vfs.Bytes([]byte(text)))
}

// recordCrash writes the log, and returns what to tell the player. That starts with
// words of our own, so that no program can take it for an option.
func recordCrash(stamp Stamp, end ending, printed string) string {
	header := fmt.Sprintf("%s %s\n%s/%s, %s\n%s: %s\n\n",
		stamp.Title, stamp.Version, runtime.GOOS, runtime.GOARCH, runtime.Version(), time.Now().Format(time.RFC3339), end)
	path, err := Keep(logName, header+printed)
	where := "The details are in " + path
	if err != nil {
		where = "The details could not be saved: " + err.Error()
	}
	return "The game stopped because of an error.\n\n" + cause(end, printed) + "\n\n" + where
}

// cause picks from what the game printed the lines that say why it ended.
func cause(end ending, printed string) string {
	printed = strings.TrimSpace(strings.Map(printable, printed))
	if printed == "" {
		return "It ended with " + end.String() + "."
	}
	lines := strings.Split(printed, "\n")
	from := max(len(lines)-dialogLines, 0)
	if start := slices.IndexFunc(lines, startsCrashReport); start >= 0 && end.status == runtimeFailure {
		// The stack traces follow an empty line.
		from = start
		if empty := slices.Index(lines[start:], ""); empty >= 0 {
			lines = lines[:start+empty]
		}
	}
	lines = lines[from:min(from+dialogLines, len(lines))]
	for i, line := range lines {
		if characters := []rune(line); len(characters) > dialogColumns {
			lines[i] = string(characters[:dialogColumns]) + "..."
		}
	}
	return strings.Join(lines, "\n")
}

// startsCrashReport reports whether Go's runtime begins with such a line when it ends a program.
func startsCrashReport(line string) bool {
	starts := []string{"panic: ", "fatal error: ", "SIGSEGV: ", "SIGABRT: ", "SIGBUS: ", "SIGILL: ", "SIGFPE: ", "SIGTRAP: ", "Exception 0x"}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) })
}

// printable drops the control characters that a dialog cannot show. One that is 0 would end its text.
func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return -1
	}
	return r
}
