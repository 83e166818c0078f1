#include "cli/program.h"

#include <map>
#include <sstream>

namespace scree::test {
namespace {

using nlohmann::json;

constexpr const char* on_the_moon = "drive flat --vehicle rover --soil lunar --gravity 1.62 --from 100,100 ";

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);)
        parts.push_back(part);
    return parts;
}

std::string repeated(const json& line, int times) {
    std::string text;
    for (int i = 0; i < times; ++i)
        text += line.dump() + '\n';
    return text;
}

json every_wheel(const json& command, std::size_t count = 6) {
    return {{"wheels", std::vector(count, command)}};
}

class Robotics : public Program {
protected:
    Outcome control(const std::string& arguments, const std::string& lines) {
        folder.write("lines", lines);
        return scree(arguments + " --control - <lines");
    }

    static std::vector<json> answers(const Outcome& outcome) {
        std::vector<json> lines;
        for (const std::string& line : split(outcome.out, '\n'))
            lines.push_back(json::parse(line));
        return lines;
    }

    std::map<std::string, std::vector<double>> columns(const std::string& file) const {
        const std::vector<std::string> rows = split(contents(folder / file), '\n');
        const std::vector<std::string> names = split(rows.at(0), ',');
        std::map<std::string, std::vector<double>> table;
        for (std::size_t row = 1; row < rows.size(); ++row) {
            const std::vector<std::string> cells = split(rows[row], ',');
            EXPECT_EQ(cells.size(), names.size());
            for (std::size_t i = 0; i < names.size(); ++i)
                table[names[i]].push_back(std::stod(cells.at(i)));
        }
        return table;
    }
};

TEST_F(Robotics, TheAutopilotBringsTheMachinesToTheirGoal) {
    for (const std::string machine :
         {"dozer", "dozer --soil dry-sand --model bekker", "rover", "rover --soil lunar --gravity 1.62"}) {
        const json result =
            report("drive flat --headless --from 100,100 --heading 0 --to 115,90 --vehicle " + machine);
        EXPECT_EQ(result["arrived"], true) << machine;
        EXPECT_NEAR(result["position"]["x"], 115, 1) << machine;
        EXPECT_NEAR(result["position"]["z"], 90, 1) << machine;
    }
}

TEST_F(Robotics, EachLineIsAnsweredWithTheStateOneStepLater) {
    const Outcome outcome = control(on_the_moon, repeated(every_wheel({{"speed", 1}}), 300));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::vector<json> states = answers(outcome);
    ASSERT_EQ(states.size(), 300U);
    for (std::size_t i = 0; i < states.size(); ++i)
        ASSERT_NEAR(states[i]["time_s"], static_cast<double>(i + 1) / 60, 1e-6);

    const json& last = states.back();
    EXPECT_LT(last["z_m"], 99.2); // It set off north.
    double load = 0;
    for (const json& wheel : last["wheels"]) {
        EXPECT_NEAR(wheel["spin_rad_s"], 1, 0.01);
        EXPECT_NEAR(wheel["slip"], 1 - last["speed_m_s"].get<double>() / 0.25, 0.02);
        EXPECT_GT(wheel["sinkage_m"], 0.001);
        load += wheel["load_n"].get<double>();
    }
    EXPECT_NEAR(load, 240 * 1.62, 30);
}

TEST_F(Robotics, AnyVehicleTakesWheelCommandsOrADriversInputs) {
    const std::string truck = "drive flat --soil grass --from 100,100 --heading 90";
    const json turning = {{"torque", 400}, {"steer_angle", 0.3}};
    const json left = answers(control(truck, repeated(every_wheel(turning, 4), 180))).back();
    EXPECT_LT(left["z_m"], 99.5);
    EXPECT_GT(left["wy_rad_s"], 0.1);
    EXPECT_NEAR(left["wheels"][0]["steer_angle_rad"], 0.3, 1e-6);
    EXPECT_EQ(left["wheels"][2]["steer_angle_rad"], 0);
    EXPECT_GT(answers(control(truck, repeated({{"throttle", 0.5}, {"steer", 0.5}}, 180))).back()["z_m"],
              100.5);
}

TEST_F(Robotics, ABadLineIsAnsweredWithItsCauseAndTakesNoStep) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{\"throttle\": \xff", "column"},
        {R"({"throtle": 1})", "throttle"},
        {R"({"throttle": 2})", "throttle must be"},
        {R"({"throttle": "fast\"er"})", "throttle must be"},
        {"[1]", "object"},
        {every_wheel({{"speed", 1}}, 4).dump(), "6 entries"},
        {every_wheel({{"speed", 1}, {"torque", 1}}).dump(), "wheels[0] must have a speed or a torque"},
        {every_wheel({{"steer_angle", 30}}).dump(), "rad"},
        {every_wheel({{"torque", 1e300}}).dump(), "wheels[0].torque"},
        {R"({"wheels": [], "brake": 1})", "not both"},
        {std::string(100'000, '['), "longer"}};
    std::string lines = "\xef\xbb\xbf{}\r\n\r\n";
    for (const auto& [line, cause] : cases)
        lines += line + "\n";
    const Outcome outcome = control(on_the_moon, lines + "{}");
    EXPECT_EQ(outcome.status, 1);
    const std::vector<json> replies = answers(outcome);
    ASSERT_EQ(replies.size(), cases.size() + 2);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const std::string error = replies[i + 1].value("error", "");
        EXPECT_TRUE(error.starts_with("control line " + std::to_string(i + 3) + ": ")) << error;
        EXPECT_NE(error.find(cases[i].second), std::string::npos) << error;
    }
    EXPECT_NEAR(replies.back()["time_s"], 2.0 / 60, 1e-6);
}

TEST_F(Robotics, WithJsonTheReportIsTheLastLine) {
    const std::vector<json> lines =
        answers(control(std::string(on_the_moon) + "--json --seconds 0.1", repeated(json::object(), 50)));
    ASSERT_EQ(lines.size(), 7U);
    EXPECT_EQ(lines.back()["simulated_s"], 0.1);
}

TEST_F(Robotics, TheLogHasWhatTheAnswersHave) {
    const json command = every_wheel({{"torque", 6}, {"steer_angle", 0.2}});
    const std::vector<json> states =
        answers(control(std::string(on_the_moon) + "--log run.csv", repeated(command, 90)));
    const auto log = columns("run.csv");
    ASSERT_EQ(log.at("time_s").size(), 90U);
    EXPECT_EQ(log.at("x_m").back(), states.back()["x_m"]);
    for (const auto& [name, value] : states.back()["wheels"][5].items())
        EXPECT_EQ(log.at("wheel5_" + name).back(), value) << name;
}

TEST_F(Robotics, TheLoggedForcesAccountForTheAcceleration) {
    control("drive flat --vehicle rover --soil sandy-loam --model bekker --log run.csv",
            repeated(every_wheel({{"speed", 0}}), 60) + repeated(every_wheel({{"torque", 25}}), 90));
    const auto log = columns("run.csv");
    double impulse = 0;
    for (std::size_t step = 90; step < 150; ++step)
        for (int wheel = 0; wheel < 6; ++wheel)
            impulse += log.at("wheel" + std::to_string(wheel) + "_longitudinal_force_n").at(step) / 60;
    const double momentum = 240 * (log.at("speed_m_s").at(149) - log.at("speed_m_s").at(89));
    EXPECT_GT(momentum, 50);
    EXPECT_NEAR(impulse, momentum, 0.1 * momentum);
}

TEST_F(Robotics, AWheelOnTheFirmBaseIsReported) {
    const std::string drive = "drive flat --headless --seconds 1 --model bekker --json --soil ";
    const Outcome snow = scree(drive + "snow --vehicle lorry");
    EXPECT_EQ(json::parse(snow.out)["on_firm_base"], true);
    EXPECT_NE(snow.err.find("firm base"), std::string::npos);
    const Outcome clay = scree(drive + "hard-clay");
    EXPECT_EQ(json::parse(clay.out)["on_firm_base"], false);
    EXPECT_EQ(clay.err, "");
}

TEST_F(Robotics, RefusesWhatItCannotDo) {
    folder.write("plain.json", "{}");
    EXPECT_TRUE(refuses("drive flat --headless --soil plain.json --model bekker", 1, "\"plain\": bekker"));
    EXPECT_TRUE(refuses("drive flat --headless --log nowhere/run.csv", 1, "nowhere/run.csv"));
    EXPECT_TRUE(refuses("drive flat --control lines.json", 2, "standard input"));
    EXPECT_TRUE(refuses("drive flat --control - --to 5,5", 2, "--to"));
    EXPECT_TRUE(refuses("drive flat --headless --set vehicle.running_gear=rocker_bogie", 1, "three"));
    EXPECT_TRUE(refuses("drive flat --headless --vehicle rover --set rocker_bogie.bogie.position=-1", 1,
                        "rocker_bogie.bogie.position must lie between"));
    EXPECT_TRUE(
        refuses("drive flat --headless --vehicle dozer --set vehicle.blade.width=0", 1, "blade.width"));
}

} // namespace
} // namespace scree::test
