package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

func main() {
	folder, _ := os.Getwd()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if strings.Contains(lines.Text(), `"initialize"`) {
			fmt.Printf(`{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-06-18","serverInfo":{"name":%q,"version":"EDITION-1 %s"}}}`+"\n",
				folder, strings.Join(os.Args[1:], " "))
		}
	}
}
