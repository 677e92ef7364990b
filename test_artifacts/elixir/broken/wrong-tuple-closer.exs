defmodule Demo.MixProject do
  use Mix.Project

  def project do
    [app: :demo, version: "0.1.0", deps: deps()]
  end

  defp deps do
    [
      {:alpha, "~> 1.0"},
      {:beta, "~> 2.1", only: [:dev, :test]],
      {:gamma, "~> 0.4"}
    ]
  end
end
