#include "cli/command_line.hpp"

#include "cli/command_table.hpp"
#include "cli/commands.hpp"
#include "cli/flag_advice.hpp"
#include "cli/language_choice.hpp"
#include "cli/manuals.hpp"
#include "cli/online.hpp"
#include "core/error.hpp"
#include "core/strings.hpp"
#include "io/vectors/vector_file.hpp"
#include "platform/paths.hpp"
#include "scene/layers/layer_edits.hpp"
#include "scene/layers/presets.hpp"
#include "scene/options/options.hpp"
#include "scene/options/parse.hpp"
#include "scene/scene_file.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tuple>

namespace relievo {
namespace {

std::string usage(const Subcommand& command) {
    return fmt::format("relievo {}{}{}", command.name,
                       command.name.empty() || command.synopsis.empty() ? "" : " ", command.synopsis);
}

/// Applies each --layer and --style, in the order that they were given.
void apply_in_order(const CLI::App& app, Scene& scene) {
    std::map<const CLI::Option*, std::size_t> uses;
    for (const CLI::Option* given : app.parse_order()) {
        const auto option = std::ranges::find(scene_options(), given->get_single_name(), &Option::key);
        if (option == scene_options().end() || !option->ordered) {
            continue;
        }
        if (uses.empty() && option->key != "layer") {
            throw UsageError(tr("--{} must follow the --layer that it is for.", option->key));
        }
        try {
            option->apply(scene, given->results().at(uses[given]++));
            if (Paths files = scene.layers.back().image.files;
                option->key == "layer" && !take_overlays(files).empty()) {
                scene.layers.back().kind = LayerKind::Vector;
            }
        } catch (const UsageError& error) {
            throw UsageError(tr("{}: {}.", "--" + option->key, error.what()));
        }
    }
}

void add_scene_options(CLI::App& app, Scene& scene) {
    const auto apply_once = [&app, &scene, applied = std::make_shared<bool>()] {
        if (!std::exchange(*applied, true)) {
            apply_in_order(app, scene);
        }
    };
    for (const Option& option : scene_options()) {
        if (option.ordered) {
            add_value(
                app, "--" + option.key, option.value_name, option.help, [](std::string_view) {}, apply_once)
                ->group(option.group);
        }
        if (option.ordered || !option.is_flag) {
            continue;
        }
        const Setter set = [&scene, apply = option.apply](std::string_view text) { apply(scene, text); };
        const auto clear = option.clear ? std::function<void()>([&] { option.clear(scene); }) : nullptr;
        const std::string flag = "--" + option.key;
        CLI::Option* added =
            option.value_name.empty()
                ? app.add_flag_function(
                      flag, [set](std::int64_t count) { set(count > 0 ? "on" : "off"); }, option.help)
                : add_value(app, flag, option.value_name, option.help, set, clear);
        added->group(option.group);
        if (!option.excludes.empty()) {
            added->excludes("--" + option.excludes);
        }
    }
}

void add_online_options(CLI::App& app, OnlineArguments& online) {
    const auto add_text = [&](const std::string& flag, const std::string& help, std::string& value) {
        return add_value(app, flag, "NAME", help, [&value](std::string_view text) {
            value = trimmed(text).empty() ? throw expected(tr("a name"), text) : trimmed(text);
        });
    };
    CLI::Option* offline = nullptr;
    for (CLI::Option* option :
         {add_text("--place", tr("The ground round a named place, or round LATITUDE,LONGITUDE, with no file"),
                   online.place),
          add_text("--source",
                   tr("Elevations for --place or --area: a name from relievo sources, or a {z}/{x}/{y} URL"),
                   online.source),
          add_text("--imagery", tr("The same for the texture of any DEM that has a place, or none"),
                   online.imagery),
          offline = app.add_flag("--offline", online.offline, tr("Use only the disk cache")),
          app.add_flag("--online", online.consent, tr("Let a scene fetch the addresses in it"))
              ->excludes(offline)}) {
        option->group(N_("Online"));
    }
}

bool is_unknown_word(const std::string& argument) {
    std::error_code unreadable;
    return argument.find_first_of("-./") == std::string::npos &&
           !std::filesystem::exists(argument, unreadable);
}

bool names_command(const std::string& word) {
    return std::ranges::count(subcommands().subspan(1), word, &Subcommand::name) > 0;
}

ParsedArguments answer(std::string text) {
    return {.run = [](const ParsedArguments& arguments) { fmt::print("{}", arguments.text); },
            .text = std::move(text)};
}

void take_scene(ParsedArguments& arguments, const std::filesystem::path& file) {
    try {
        arguments.stored = arguments.scene = read_scene(file);
    } catch (const Error&) {
        if (std::error_code unreachable; arguments.run != nullptr || !exists(file, unreachable)) {
            throw;
        }
        arguments.scene_failure = std::current_exception();
        return;
    }
    arguments.scene_file = file;
    Paths named = arguments.files;
    std::ignore = take_overlays(named);
    if (const Paths& dem = arguments.scene.dem.files;
        !named.empty() && !dem.empty() && !is_address(named.front())) {
        follow_move(arguments.scene, dem.front().parent_path(), absolute_path(named.front()).parent_path());
    }
}

/// A scene is read first, so that the flags override it.
void take_files(ParsedArguments& arguments, const std::vector<std::string>& names) {
    if (arguments.run == nullptr && names_command(names.front()) && is_unknown_word(names.front())) {
        throw UsageError(tr("The command comes first, as in: relievo {} [options]", names.front()));
    }
    if (std::ranges::any_of(names, &std::string::empty)) {
        throw UsageError(tr("A file name is empty."));
    }
    std::ranges::transform(names, std::back_inserter(arguments.files), input_path);
    if (const auto scene = std::ranges::find_if(arguments.files, is_scene_file);
        scene != arguments.files.end()) {
        const std::filesystem::path file = std::move(*scene);
        arguments.files.erase(scene);
        take_scene(arguments, file);
    }
    if (std::ranges::any_of(arguments.files, is_scene_file)) {
        throw UsageError(tr("Only one scene can be opened."));
    }
    if (arguments.scene_file.empty()) {
        arguments.scene.dem.files = arguments.files; // So that flags can tell that it is not the sample.
    }
}

/// CLI11 takes any other value for off, or lets std::stoll's exception out, as its version has it.
void check_value_of_switch(CLI::Option& option) {
    option.each([flag = option.get_name()](const std::string& text) {
        const auto values = split("on off true false yes no enable disable t f y n + -", " ");
        if (std::ranges::count(values, lower_case(text)) == 0 && !number_in<int>(text)) {
            throw UsageError(tr("{}: {}.", flag, expected(tr("on or off"), text).what()));
        }
    });
}

void declare(CLI::App& app, const Subcommand& command, ParsedArguments& arguments) {
    app.set_help_flag();
    app.allow_windows_style_options(false); // Or "//server/a.tif" would be a flag.
    app.add_option_function<std::vector<std::string>>(
        "DEM", [&arguments](const auto& names) { take_files(arguments, names); });
    command.add_options(app, arguments);
    add_scene_options(app, arguments.scene);
    add_online_options(app, arguments.online);
    add_value(app, "--language", "TAG",
              tr("Of the window, messages and legends: {} (default: the system's)",
                 fmt::join(language_tags(), ", ")),
              [&arguments](std::string_view tag) {
                  arguments.language = find_language(tag);
                  if (arguments.language == nullptr) {
                      throw expected(fmt::format("{}", fmt::join(language_tags(), tr(" or "))), tag);
                  }
              });
    for (CLI::Option* option :
         app.get_options([](const CLI::Option* each) { return each->get_expected_max() == 0; })) {
        check_value_of_switch(*option);
    }
    app.set_help_flag("-h,--help", tr("Show this help"));
    app.set_version_flag("--version", "", tr("Show the version"));
}

std::vector<std::string> choices_for(const std::string& key) {
    if (key == "language") {
        return language_tags();
    }
    const auto option = std::ranges::find(scene_options(), key, &Option::key);
    return option == scene_options().end() || option->value_name.empty() ? std::vector<std::string>()
                                                                         : option->choices;
}

std::vector<CommandHelp> describe_commands() {
    std::vector<CommandHelp> commands;
    for (const Subcommand& command : subcommands()) {
        ParsedArguments unused;
        CLI::App app;
        declare(app, command, unused);
        CommandHelp& help = commands.emplace_back(CommandHelp{
            std::string(command.name), usage(command), std::string(tr(command.summary)), command.groups});
        for (const std::string& group : app.get_groups()) {
            for (const CLI::Option* option : app.get_options([&](const CLI::Option* each) {
                     return each->nonpositional() && each->get_group() == group;
                 })) {
                const std::string short_name =
                    option->get_snames().empty() ? "" : "-" + option->get_snames().front() + ", ";
                help.flags.push_back({short_name + "--" + option->get_lnames().front(),
                                      option->get_expected_min() > 0 ? option->get_type_name() : "",
                                      option->get_description(), group,
                                      choices_for(option->get_lnames().front())});
            }
        }
    }
    return commands;
}

/// It comes before any other complaint, of which it may be the cause.
void refuse_unknown_flags(const CLI::App& app) {
    std::vector<std::string> names;
    for (const CLI::Option* option :
         app.get_options([](const CLI::Option* each) { return each->nonpositional(); })) {
        names.push_back("--" + option->get_lnames().front());
    }
    for (const std::string& word : app.remaining()) {
        if (const std::string flag = word.substr(0, word.find('=')); flag.starts_with('-') && flag != "--") {
            throw UsageError(tr("{} is not an option here.{}", flag, suggestion_for(flag, names)));
        }
    }
}

/// CLI11's own messages are "FLAG is required", "FLAG excludes FLAG" and the like.
std::string parse_failure(const CLI::ParseError& error) {
    const auto words = split(error.what(), " ");
    if (error.get_name() == "RequiredError") {
        return tr("{} is required", words.front());
    }
    if (error.get_name() == "ExcludesError") {
        return tr("{} excludes {}", words.front(), words.back());
    }
    if (error.get_name() == "RequiresError") {
        return tr("{} requires {}", words.front(), words.back());
    }
    return words.back() == "missing" ? tr("{} needs a value", split(error.what(), ":").front())
                                     : error.what();
}

/// For installing.
std::string manual(std::string_view kind) {
    using Writer = std::string (*)(std::span<const CommandHelp>);
    return parse_choice<Writer>(kind, {{"man", man_page},
                                       {"bash", bash_completion},
                                       {"zsh", zsh_completion},
                                       {"fish", fish_completion}})(describe_commands());
}

/// A command's name comes first, but people put "help" or --language before it too.
std::vector<std::string> with_command_first(std::span<const std::string> words) {
    std::vector<std::string> ordered(words.begin(), words.end());
    if (!words.empty() && words.front() == "help" && is_unknown_word(words.front())) {
        ordered.erase(ordered.begin());
        ordered.emplace_back("--help");
    }
    const std::ptrdiff_t flag = !ordered.empty() && ordered.front().starts_with("--language=") ? 1 : 2;
    if (std::ssize(ordered) > flag && ordered.front().starts_with("--language") &&
        names_command(ordered[flag])) {
        std::rotate(ordered.begin(), ordered.begin() + flag, ordered.begin() + flag + 1);
    }
    return ordered;
}

bool is_switch(const CLI::App& app, const std::string& flag) {
    const CLI::Option* option = flag.starts_with("--") ? app.get_option_no_throw(flag) : nullptr;
    return option != nullptr && option->get_expected_max() == 0;
}

/// The last first, as CLI11 takes them. "--legend off" is joined, since other flags take on and off that way.
std::vector<std::string> words_to_parse(const CLI::App& app, std::span<const std::string> words) {
    std::vector<std::string> joined;
    for (const std::string& word : words) {
        if ((word == "on" || word == "off") && !joined.empty() && is_switch(app, joined.back()) &&
            is_unknown_word(word)) {
            joined.back() += "=" + word;
        } else {
            joined.push_back(word);
        }
    }
    return {joined.rbegin(), joined.rend()};
}

bool shows_colours(const ParsedArguments& arguments) {
    if (arguments.run == run_export) {
        return has_extension(arguments.output, ".glb .obj .html .htm") ||
               arguments.scene.exporting.engine != Engine::None;
    }
    return arguments.run == nullptr || arguments.run == run_render || arguments.run == run_benchmark;
}

bool has_ground(const ParsedArguments& arguments) {
    return !arguments.files.empty() || !arguments.scene_file.empty() || !arguments.online.place.empty() ||
           arguments.flags.contains("area");
}

/// After the flags, which may have replaced the scene's lists.
void sort_files(ParsedArguments& arguments) {
    Scene& scene = arguments.scene;
    const Paths overlays = take_overlays(arguments.files);
    if (!has_ground(arguments) && !overlays.empty()) {
        throw Error(tr("{} is an overlay: name a DEM to lay it on.", shown_name(overlays.front())));
    }
    add_overlays(scene.layers, overlays);
    if (arguments.run == run_compare && arguments.files.size() == 2 && !arguments.flags.contains("compare") &&
        scene.tools.against == Reference::OtherDem) {
        scene.other_dem.files = {arguments.files.back()};
        arguments.files.pop_back();
    }
    if (arguments.files.empty() && !arguments.scene_file.empty()) {
        arguments.files = scene.dem.files;
    }
    scene.dem.files = arguments.files;
}

} // namespace

ParsedArguments parse_command_line(std::span<const std::string> words) {
    if (words.size() == 2 && words.front() == "--manual") {
        return answer(manual(words.back()));
    }
    const std::vector<std::string> ordered = with_command_first(words);
    words = ordered;
    const Subcommand* command = &subcommands().front();
    for (const Subcommand& named : subcommands().subspan(1)) {
        command = !words.empty() && words.front() == named.name ? &named : command;
    }
    words = words.subspan(command->name.empty() ? 0 : 1);
    if (command->name.empty() && !words.empty() && is_unknown_word(words.front())) {
        std::vector<std::string> names;
        std::ranges::for_each(subcommands().subspan(1),
                              [&](const Subcommand& each) { names.emplace_back(each.name); });
        throw UsageError(tr("'{}' is neither a command nor a file.{}", words.front(),
                            suggestion_for(words.front(), names)));
    }

    ParsedArguments arguments;
    arguments.run = command->run;
    if (command->name.empty()) {
        arguments.scene = window_defaults();
    }
    CLI::App app;
    declare(app, *command, arguments);
    try {
        std::vector<std::string> reversed = words_to_parse(app, words);
        app.parse(reversed);
    } catch (const CLI::CallForHelp&) {
        const std::vector<CommandHelp> commands = describe_commands();
        return answer(help_text(commands, commands.at(command - subcommands().data())));
    } catch (const CLI::CallForVersion&) {
        return answer("relievo " RELIEVO_VERSION "\n");
    } catch (const CLI::ParseError& error) {
        refuse_unknown_flags(app);
        throw UsageError(tr("{}. Usage: {} [options]", parse_failure(error), usage(*command)));
    }
    for (const Option& option : scene_options()) {
        if (option.is_flag && app.count("--" + option.key) > 0) {
            arguments.flags.insert(option.key);
        }
    }
    sort_files(arguments);
    take_online_flags(arguments, shows_colours(arguments));
    if (command->needs_file && !has_ground(arguments)) {
        throw UsageError(tr("DEM is required. Usage: {} [options]", usage(*command)));
    }
    if (command->run != nullptr) {
        arguments.warnings = idle_flags(command->name, arguments);
    }
    return arguments;
}

} // namespace relievo
