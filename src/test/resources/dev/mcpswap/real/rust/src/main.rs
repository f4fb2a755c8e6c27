fn main() {
    let folder = std::env::current_dir().unwrap();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    for line in std::io::stdin().lines() {
        if line.unwrap().contains("\"initialize\"") {
            println!(
                r#"{{"jsonrpc":"2.0","id":1,"result":{{"protocolVersion":"2025-06-18","serverInfo":{{"name":"{}","version":"EDITION-1 {}"}}}}}}"#,
                folder.display(),
                arguments.join(" ")
            );
        }
    }
}
