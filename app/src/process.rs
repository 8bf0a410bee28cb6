/// A figure such as `VmRSS`, of a process by its number or of `self`. Only Linux says.
pub fn memory_bytes(process: &str, figure: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(figure))?.split_whitespace().nth(1)?;
    kilobytes.parse::<u64>().ok().map(|kilobytes| kilobytes * 1024)
}
