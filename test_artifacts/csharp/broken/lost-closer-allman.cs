namespace Shop
{
    public class Basket
    {
        public decimal Total(Line[] lines)
        {
            decimal sum = 0;
            foreach (var line in lines)
            {
                sum += line.Price * line.Count;
            return sum;
        }

        public string Folder()
        {
            return @"C:\baskets\";
        }
    }
}
