// Breadth-first search over (point, heading). See editorial.md.
#include <cstdio>
#include <cstring>
#include <queue>

const char HEADINGS[] = "NESW";
const int DOWN[4] = {-1, 0, 1, 0}, RIGHT[4] = {0, 1, 0, -1};

struct Pose {
  int row, column, heading, seconds;
};

bool blocked[51][51], seen[51][51][4];

int main() {
  int rows, columns;
  if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
  for (int row = 0; row < rows; row++) {
    for (int column = 0, obstacle; column < columns && std::scanf("%d", &obstacle) == 1; column++) {
      for (int corner = 0; obstacle && corner < 4; corner++) blocked[row + corner / 2][column + corner % 2] = true;
    }
  }
  int startRow, startColumn, targetRow, targetColumn;
  char facing;
  if (std::scanf("%d %d %d %d %c", &startRow, &startColumn, &targetRow, &targetColumn, &facing) != 5) return 1;

  std::queue<Pose> poses;
  poses.push({startRow, startColumn, int(std::strchr(HEADINGS, facing) - HEADINGS), 0});
  for (; !poses.empty(); poses.pop()) {
    Pose pose = poses.front();
    if (pose.row == targetRow && pose.column == targetColumn) {
      std::printf("%d\n", pose.seconds);
      return 0;
    }
    if (seen[pose.row][pose.column][pose.heading]) continue;
    seen[pose.row][pose.column][pose.heading] = true;
    pose.seconds++;
    for (int turn : {1, 3}) poses.push({pose.row, pose.column, (pose.heading + turn) % 4, pose.seconds});
    for (int step = 0; step < 3; step++) {
      pose.row += DOWN[pose.heading];
      pose.column += RIGHT[pose.heading];
      if (pose.row % rows == 0 || pose.column % columns == 0 || blocked[pose.row][pose.column]) break;
      poses.push(pose);
    }
  }
  std::puts("-1");
}
