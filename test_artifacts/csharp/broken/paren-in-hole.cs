public class Greeter
{
    public string Greet(User user)
    {
        var name = user.Name.Trim();
        return $"Hello {Capitalize(name}, welcome back";
    }

    public string Leave(User user)
    {
        return $"Goodbye {user.Name}";
    }
}
