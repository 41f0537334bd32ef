/** Where xcaf keeps what belongs to one checkout. It ignores itself, so git never sees it. */
export const RECORDS_FOLDER = ".xcaffold";
