"""Lists every public name of the code in the current folder, with its parameters.

Run it in a checkout of a release, and keep its output beside this file: python freeze.py > names-COMMIT.txt
"""

import ast
from pathlib import Path

PACKAGES = ("campaign", "rules", "sample_campaigns", "screens")


def parameters(function):
    args = function.args
    return " ".join([*(each.arg for each in args.args), "*", *(each.arg for each in args.kwonlyargs)])


def defined(body, prefix):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            if not node.name.startswith("_") or node.name == "__init__":
                yield f"{prefix}{node.name} {parameters(node)}"
        elif isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            yield prefix + node.name
            yield from defined(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.ImportFrom):
            yield from (prefix + each.name for each in node.names if each.asname == each.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                names = [each.id for each in ast.walk(target) if isinstance(each, ast.Name)]
                names = ast.literal_eval(node.value) if names == ["__all__"] else names
                yield from (prefix + name for name in names if not name.startswith("_"))


if __name__ == "__main__":
    for file in sorted(file for package in PACKAGES for file in Path(package).rglob("*.py")):
        module = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
        if not module.endswith("__main__"):
            print(module, *dict.fromkeys(defined(ast.parse(file.read_bytes()).body, f"{module}:")), sep="\n")
