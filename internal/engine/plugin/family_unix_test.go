//go:build unix

package plugin

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/tfgo-dev/tfgo/internal/dev/moody"
)

func init() { commands["client"] = client }

// client starts a provider, prints the path of its socket, and waits to be killed.
func client() {
	program, err := exec.LookPath(moody.Program)
	if err != nil {
		log.Fatal(err)
	}
	p, err := startProcess(context.Background(), program, "")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(filepath.Join(p.scratch, "socket"))
	time.Sleep(time.Hour)
	p.stop()
}

func TestAProviderEndsWhenItsClientIsKilled(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "client")
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(stdout)
	lines.Scan()
	connection, err := net.Dial("unix", lines.Text())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = connection.Close() }()

	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	// The provider says nothing, so a read ends only when the provider does.
	_ = connection.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := connection.Read(make([]byte, 1)); os.IsTimeout(err) {
		t.Error("the provider is still running")
	}
	if _, err := os.Stat(filepath.Dir(lines.Text())); err == nil {
		t.Error("the provider's folder is still there")
	}
}
