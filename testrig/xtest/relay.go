package xtest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// A test that runs under Wine cannot run xdotool, which is a Linux program. So it writes each
// command to its standard error, and the test that started it answers on its standard input.

// requestPrefix starts each line of standard error that holds a command, as a list in JSON.
const requestPrefix = "xtest request: "

// answer is the outcome of a relayed command.
type answer struct {
	Output []byte
	Error  string
}

// relayedDisplay returns the function by which a child of [Display.RunTests] runs a program on the display.
func relayedDisplay() func(command []string) ([]byte, error) {
	answers := json.NewDecoder(os.Stdin)
	return func(command []string) ([]byte, error) {
		request, err := json.Marshal(command)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(os.Stderr, "\n%s%s\n", requestPrefix, request)
		var a answer
		if err := answers.Decode(&a); err != nil {
			return nil, err
		}
		if a.Error != "" {
			return a.Output, errors.New(a.Error)
		}
		return a.Output, nil
	}
}

// RunTests runs a test program whose tests call [Inside], and gives them this display, even if
// they are for another system. It returns all that the program prints.
func (d *Display) RunTests(cmd *exec.Cmd) (string, error) {
	var output, messages strings.Builder
	cmd.Env = append(cmd.Env, insideVariable+"="+insideRelayed)
	cmd.Stdout = &output
	answers, err := cmd.StdinPipe()
	if err != nil {
		return "", err
	}
	requests, err := cmd.StderrPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	err = d.answerRequests(requests, answers, &messages)
	if err != nil {
		_ = cmd.Process.Kill() // It may have ended already.
	}
	err = errors.Join(err, cmd.Wait())
	return output.String() + messages.String(), err
}

// answerRequests runs the commands in requests until it ends, and copies its other lines to messages.
func (d *Display) answerRequests(requests io.Reader, answers, messages io.Writer) error {
	lines := bufio.NewScanner(requests)
	for lines.Scan() {
		request, isRequest := strings.CutPrefix(lines.Text(), requestPrefix)
		if !isRequest {
			if request != "" {
				fmt.Fprintln(messages, request)
			}
			continue
		}
		var command []string
		if err := json.Unmarshal([]byte(request), &command); err != nil {
			return err
		}
		output, err := d.run(command)
		a := answer{Output: output}
		if err != nil {
			a.Error = err.Error()
		}
		if err := json.NewEncoder(answers).Encode(a); err != nil {
			return err
		}
	}
	return lines.Err()
}
